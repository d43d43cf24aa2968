"""Games and moves as JSON, share codes and Python scripts; notebooks' code; safe file access."""
