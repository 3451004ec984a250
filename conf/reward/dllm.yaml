name: dllm
objective: Explore the world and make progress in the game.
