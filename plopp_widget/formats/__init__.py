"""Games as files, share codes and scripts."""
