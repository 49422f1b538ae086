"""The page on which a marker scores written answers, and the file that it saves."""
