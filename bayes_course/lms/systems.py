"""The names of the systems, as the commands print them and the gradebook stores them."""

CANVAS, MOODLE, BRIGHTSPACE = "Canvas", "Moodle", "Brightspace"
BLACKBOARD, GRADESCOPE = "Blackboard", "Gradescope"
FOLDERS = "a folder for each student"
