// Package docs embeds the specification, from which reports take the text of each requirement.
package docs

import _ "embed" // for Spec

// Spec is spec.md.
//
//go:embed spec.md
var Spec string
