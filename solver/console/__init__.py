"""What only the command line needs: the streams, the flags' names, reports and tables."""
