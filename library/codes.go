package library

import (
	"errors"

	"github.com/skillconform/skillconform/library/catalog"
	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/install"
	"github.com/skillconform/skillconform/library/registry"
)

// coded gives an error of the store, the registry or a catalogue its stable code.
func coded(err error) error {
	for _, known := range []struct {
		cause error
		code  engine.Code
	}{
		{install.ErrNotInstalled, engine.CodeNotFound},
		{install.ErrEdited, engine.CodeEdited},
		{install.ErrConflict, engine.CodeExists},
		{install.ErrBundle, engine.CodeBrokenSkill},
		{registry.ErrUnknownHost, engine.CodeNotFound},
		{catalog.ErrNotFound, engine.CodeNotFound},
		{catalog.ErrAmbiguous, engine.CodeAmbiguous},
		{catalog.ErrNotConfigured, engine.CodeInvalidArgument},
		{catalog.ErrFlagged, engine.CodeCatalog},
	} {
		if errors.Is(err, known.cause) {
			return &engine.Error{Code: known.code, Err: err}
		}
	}
	if _, fromCatalog := errors.AsType[*catalog.Error](err); fromCatalog {
		return &engine.Error{Code: engine.CodeCatalog, Err: err}
	}
	return err
}
