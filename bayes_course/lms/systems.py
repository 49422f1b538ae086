"""The names of the systems, as the commands print them and the gradebook stores them."""

CANVAS, MOODLE, BRIGHTSPACE = "Canvas", "Moodle", "Brightspace"
BLACKBOARD, GRADESCOPE, ILIAS, SAKAI = "Blackboard", "Gradescope", "ILIAS", "Sakai"
FOLDERS = "a folder for each student"
