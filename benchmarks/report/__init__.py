"""Times the leaderboard."""
