"""The colours that the pictures of several tasks share."""

BACKGROUND = (22, 25, 33)
WALL = (88, 95, 112)
GOAL = (62, 201, 110)
AGENT = (255, 96, 88)
LIGHT = (255, 248, 220)
