package skill

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
)

// scratch holds buffers for bytes on their way to becoming text. A first scan reads thousands of files.
var scratch = sync.Pool{New: func() any { return new([]byte) }}

// Load reads and parses the skill file at path.
func Load(path string) (*Skill, error) {
	return load(path, func(data []byte) (*Skill, error) { return Parse(data, NameFromPath(path)) })
}

// LoadBody is the Body of Load, for a caller that knows the frontmatter already.
func LoadBody(path string) (string, error) {
	source, err := load(path, split)
	return source.body(), err
}

func load[T any](path string, parse func([]byte) (T, error)) (parsed T, err error) {
	buffer := scratch.Get().(*[]byte)
	defer scratch.Put(buffer)
	if *buffer, err = readInto(*buffer, path); err != nil {
		return parsed, err
	}
	if parsed, err = parse(*buffer); err != nil {
		err = &fs.PathError{Op: "read", Path: path, Err: err}
	}
	return parsed, err
}

// ReadFile returns the bytes of a skill file. It never waits on a named pipe
// and never reads past MaxFileSize.
func ReadFile(path string) ([]byte, error) { return readInto(nil, path) }

func readInto(buffer []byte, path string) ([]byte, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if errors.Is(err, fs.ErrNotExist) {
		// An update may have swapped the folder and emptied the old one while the path was being resolved.
		file, err = os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, &fs.PathError{Op: "read", Path: path, Err: ErrNotRegular}
	case info.Size() > MaxFileSize:
		return nil, &fs.PathError{Op: "read", Path: path, Err: ErrTooLarge}
	}
	content := bytes.NewBuffer(slices.Grow(buffer[:0], int(info.Size())+bytes.MinRead))
	_, err = content.ReadFrom(io.LimitReader(file, MaxFileSize+1))
	return content.Bytes(), err
}

// NameFromPath is the name of a skill that declares none: its folder's, or for
// a flat file the file's own without the extension.
func NameFromPath(path string) string {
	base := filepath.Base(path)
	if strings.EqualFold(base, FileName) {
		return filepath.Base(filepath.Dir(path))
	}
	return strings.TrimSuffix(base, filepath.Ext(base))
}
