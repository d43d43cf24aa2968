"""The lessons' solutions, written as a student would write them.

They are the exercises' references, and they replace the skeletons in the solved notebooks.
"""
