package install

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
)

// The sources of an origin.
const (
	SourceHub        = "hub"
	SourceClawHub    = "clawhub"
	SourceSkillHubCN = "skillhub_cn"
	SourceSeed       = "seed"
)

// The parts of an install folder's name are cut to these lengths.
const (
	sourceLength = 40
	slugLength   = 120
	digestLength = 8
)

// Origin returns a kept skill's identity, "<source>/<slug>".
func Origin(source, slug string) string {
	return strings.TrimSpace(source) + "/" + strings.TrimSpace(slug)
}

// SplitOrigin takes apart an origin that a user typed.
func SplitOrigin(origin string) (source, slug string, err error) {
	source, slug, _ = strings.Cut(origin, "/")
	source, slug = strings.TrimSpace(source), strings.TrimSpace(slug)
	if source == "" || slug == "" {
		return "", "", fmt.Errorf("%q is no origin: write it as SOURCE/SLUG, such as hub/pdf-tables", origin)
	}
	return source, slug, nil
}

// FolderName returns the name that every host gives the install folder of an origin.
func FolderName(source, slug string) string {
	safeSlug := sanitise(slug, "_-.@", slugLength)
	if safeSlug == "" {
		safeSlug = "skill"
	}
	return sanitise(source, "_-", sourceLength) + "__" + safeSlug + folderSuffix(Origin(source, slug))
}

func folderSuffix(origin string) string { return "__" + Digest(origin)[:digestLength] }

// hasFolderSuffix reports a name that ends as those of FolderName do.
func hasFolderSuffix(name string) bool {
	at := len(name) - digestLength
	return at > 0 && strings.HasSuffix(name[:at], "__") && strings.Trim(name[at:], "0123456789abcdef") == ""
}

func sanitise(text, punctuation string, limit int) string {
	safe := strings.Map(func(char rune) rune {
		if 'a' <= char && char <= 'z' || 'A' <= char && char <= 'Z' || '0' <= char && char <= '9' || strings.ContainsRune(punctuation, char) {
			return char
		}
		return '_'
	}, strings.TrimSpace(text))
	return safe[:min(len(safe), limit)]
}

// Digest returns the SHA-256 of text, as a marker spells it.
func Digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

// IsWorkFolder reports a name that other hosts give a folder while they work in
// it. Such a folder is never listed or served.
func IsWorkFolder(name string) bool {
	return strings.Contains(name, ".incoming-") || strings.Contains(name, ".retiring-") || strings.Contains(name, ".removing-")
}
