"""The colours that the picture and the GraphML share."""

# Okabe and Ito's blue, vermilion and yellow, which colour-blind readers can tell apart,
# and tints of the first two for the regions of an impossible board.
START_COLOUR, GOAL_COLOUR, PATH_COLOUR = "#0072b2", "#d55e00", "#f0e442"
START_TINT, GOAL_TINT = "#9ccbea", "#f6bb8c"
