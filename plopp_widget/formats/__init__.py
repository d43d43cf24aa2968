"""Games and moves as JSON, share codes and Python scripts, and safe ways to handle files."""
