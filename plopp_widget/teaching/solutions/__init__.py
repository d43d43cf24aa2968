"""The lessons' solutions, written as a student would. They are the exercises' references too."""
