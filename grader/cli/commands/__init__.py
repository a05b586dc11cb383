"""One module for each subcommand, named after it and holding it as `command`."""
