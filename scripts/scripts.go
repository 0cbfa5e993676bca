// Package scripts embeds the stories: testscript files in which several simulated hosts share one root.
package scripts

import "embed"

// Files holds <name>.txtar.
//
//go:embed *.txtar
var Files embed.FS
