package defect

import (
	"fmt"
	"os"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/install"
)

func folderDefects() []Defect {
	return []Defect{
		define("folder-keeps-unicode-letters", "keeps letters outside ASCII in a folder's name").
			breaks("I1").spares("I6").by(respells(func(original, safe rune) string {
			if unicode.IsLetter(original) {
				return string(original)
			}
			return string(safe)
		})),
		define("folder-from-utf16-units", "replaces each UTF-16 unit in a folder's name, where the rule is each code point").
			breaks("I1").spares("I6").by(respells(func(original, safe rune) string { return strings.Repeat(string(safe), utf16.RuneLen(original)) })),
		define("folder-without-dots", "replaces the dots in a folder's name").
			breaks("I1").spares("I6").by(namesFolders(func(_ install.Marker, name folderName) folderName {
			name.slug = strings.ReplaceAll(name.slug, ".", "_")
			return name
		})),
		define("folder-without-digest", "names a folder after source and slug alone").
			breaks("I1", "I8").spares("S1").by(namesFolders(func(_ install.Marker, name folderName) folderName {
			name.suffix = ""
			return name
		})),
		define("digest-of-slug-alone", "takes a folder's digest from the slug, without the source").
			breaks("I1", "I6").spares("S1").by(namesFolders(func(marker install.Marker, name folderName) folderName {
			name.suffix = fmt.Sprintf("__%.8s", install.Digest(marker.Slug))
			return name
		})),
	}
}

// folderName is an install folder's name in three parts.
type folderName struct{ prefix, slug, suffix string }

// namesFolders keeps installs under other names. Such a host does not find another's folder, and makes its own beside it.
func namesFolders(change func(install.Marker, folderName) folderName) mistake {
	return eachRetrieved(func(h host, r retrieved, _ *engine.Turn) {
		sound := install.FolderName(r.Source, r.Slug)
		start, end := strings.Index(sound, "__")+len("__"), strings.LastIndex(sound, "__")
		name := change(r.Marker, folderName{sound[:start], sound[start:end], sound[end:]})
		switch folder := h.shared(name.prefix + name.slug + name.suffix); {
		case folder == r.Folder:
		case r.isNew():
			remove(folder)
			_ = os.Rename(r.Folder, folder)
		default:
			copyTree(r.Folder, folder)
		}
	})
}

// respells decides anew what each character of a slug becomes.
func respells(spell func(original, safe rune) string) mistake {
	return namesFolders(func(marker install.Marker, name folderName) folderName {
		originals, safe := []rune(marker.Slug), name.slug
		name.slug = ""
		for i, char := range safe {
			name.slug += spell(originals[i], char)
		}
		return name
	})
}

func workFolder(folder string) string { return fmt.Sprint(folder, ".incoming-", os.Getpid()) }
