// Package buildversion tells which version a program is.
package buildversion

import "runtime/debug"

// Or returns the version that the linker set. Without one it falls back on
// what Go recorded: a tag, or the commit and whether the tree was clean.
func Or(linked string) string {
	if linked != "" {
		return linked
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
