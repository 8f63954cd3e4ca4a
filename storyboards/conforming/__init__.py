"""Works out how a board must change to follow an edited timeline. `services.timelines` makes the changes."""
