// Package features embeds the Gherkin scenarios: a folder per profile, and a file per requirement.
package features

import "embed"

// Files holds <profile>/<id>.feature.
//
//go:embed */*.feature
var Files embed.FS
