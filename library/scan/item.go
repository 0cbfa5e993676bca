package scan

import (
	"errors"
	"io/fs"

	"github.com/cespare/xxhash/v2"

	"github.com/skillconform/skillconform/library/internal/segment"
	"github.com/skillconform/skillconform/library/search"
)

// An item is a path whose state decided something in a walk, so that the walk's
// result holds for as long as no item changes. These flags describe it.
const (
	// Each item is exactly one of these.
	isSkill segment.Flags = 1 << iota
	isFolder
	isSkipped
	isUnreadable
	isIgnored

	// How the walk came to it.
	inSystem
	belowLink
	isFlat

	// Facts about a skill.
	isLink
	namedLikeFolder
	onMemoryTrack
	hiddenFromModel
	hiddenFromUser
	hasNotes

	// byNameAlone needs no check: its folder's listing decided.
	byNameAlone
	// guarded is a link in a project, which is resolved on every turn, and escapes says with what result.
	guarded
	escapes
	// denied is tried on every turn, since joining a group changes no file.
	denied

	placeFlags = inSystem | belowLink | isFlat
)

// Lookups share the index with words, which never start with these prefixes.
const (
	byName     = "\x00name "
	byOrigin   = "\x00origin "
	byIdentity = "\x00file "
)

// key is one lookup: a prefix from above and a value.
type key struct{ kind, value string }

func (k key) term() search.Term { return search.Term(xxhash.Sum64String(k.kind + k.value)) }

func keysOf(record segment.Record) []key {
	keys := []key{{byName, record.Name}, {byIdentity, record.Identity}}
	if record.Origin != "" {
		keys = append(keys, key{byOrigin, record.Origin})
	}
	return keys
}

func flagIf(condition bool, flag segment.Flags) segment.Flags {
	if condition {
		return flag
	}
	return 0
}

// cause is an error without the path, which a diagnostic has already.
func cause(err error) string {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if errors.Is(err, fs.ErrPermission) {
		return "permission denied; make it readable for this user"
	}
	return err.Error()
}
