"""Small reward-free tasks that each ask one question of a bonus."""
