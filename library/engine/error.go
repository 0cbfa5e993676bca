package engine

import (
	"errors"
	"fmt"
)

// Code names a kind of error. Codes are stable; messages are not.
type Code string

// The codes.
const (
	CodeInvalidArgument   Code = "invalid_argument"
	CodeInvalidName       Code = "invalid_name"
	CodeNotFound          Code = "not_found"
	CodeExists            Code = "already_exists"
	CodeAmbiguous         Code = "ambiguous"
	CodeNeedsConfirm      Code = "confirmation_required"
	CodeReadOnly          Code = "read_only"
	CodeChanged           Code = "file_changed"
	CodeBrokenSkill       Code = "broken_skill"
	CodeEdited            Code = "edited"
	CodeDependencyCycle   Code = "dependency_cycle"
	CodeDependencyMissing Code = "dependency_missing"
	CodeCatalog           Code = "catalog_failed"
	CodeFailed            Code = "failed"
)

// Error is an error with a code.
type Error struct {
	Code Code
	Err  error
}

// Errorf makes an Error. The format may wrap another with %w.
func Errorf(code Code, format string, args ...any) error {
	return &Error{Code: code, Err: fmt.Errorf(format, args...)}
}

func (e *Error) Error() string { return e.Err.Error() }

func (e *Error) Unwrap() error { return e.Err }

// CodeOf returns the code of err, which is CodeFailed if it has none.
func CodeOf(err error) Code {
	if coded, ok := errors.AsType[*Error](err); ok {
		return coded.Code
	}
	return CodeFailed
}
