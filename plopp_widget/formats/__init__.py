"""Games and moves as JSON, share codes and Python scripts, and safe ways to handle files."""

from . import rule_file as rule_file  # registers the file format of `Rules`
