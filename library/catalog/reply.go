package catalog

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/skillconform/skillconform/library/internal/jsonfile"
	"github.com/skillconform/skillconform/library/internal/plaintext"
)

const (
	// maxListed keeps a reply of a million tiny items from filling memory.
	maxListed = 100
	// maxFieldChars bounds what goes into a URL, a marker and the log.
	maxFieldChars = 1000
)

// text is a string field of a reply, which services also send as a number or null.
type text = jsonfile.Text

// list is the first items of a JSON array. An item of the wrong shape is left out,
// and costs the others nothing. It is nil if the reply has no such array.
type list[T any] []T

// UnmarshalJSON implements json.Unmarshaler.
func (l *list[T]) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if first, err := decoder.Token(); err != nil || first != json.Delim('[') {
		return err
	}
	*l = list[T]{}
	for read := 0; read < maxListed && decoder.More(); read++ {
		var item T
		err := decoder.Decode(&item)
		if _, misshapen := errors.AsType[*json.UnmarshalTypeError](err); misshapen {
			continue
		}
		if err != nil {
			return err
		}
		*l = append(*l, item)
	}
	return nil
}

// hitsOf converts the items of a reply, leaving out those that cannot be installed.
func hitsOf[T any](items list[T], convert func(T) Hit) []Hit {
	var hits []Hit
	for _, item := range items {
		if hit := convert(item); hit.identified() {
			hits = append(hits, hit)
		}
	}
	return hits
}

func (h Hit) identified() bool {
	identity := h.Slug + h.ID + h.Version
	return h.ID != "" && h.Slug != "" && plaintext.Clip(identity, maxFieldChars) == identity
}
