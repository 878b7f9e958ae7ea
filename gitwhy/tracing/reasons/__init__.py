"""Why a commit was made, in its authors' words. Start at `finder.ReasonFinder`, or at `cautions`."""
