"""The colours that the picture and the GraphML share."""

# Okabe and Ito's blue, vermilion and yellow, which colour-blind readers can tell apart.
START_COLOUR = "#0072b2"
GOAL_COLOUR = "#d55e00"
PATH_COLOUR = "#f0e442"

# Tints of the first two, for the regions of an impossible board.
START_TINT = "#9ccbea"
GOAL_TINT = "#f6bb8c"
