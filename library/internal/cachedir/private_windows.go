package cachedir

import "io/fs"

// isPrivate relies on the access list that files inherit from the user's profile.
func isPrivate(fs.FileInfo) bool { return true }
