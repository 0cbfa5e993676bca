package jsonfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"
)

// ErrTooLarge is wrapped by the refusal of a file past its limit.
var ErrTooLarge = errors.New("larger than the limit")

// Read decodes the file at path into value, as ReadBytes and Unmarshal do.
// Errors name the path. A missing file is fs.ErrNotExist and a blank one ErrEmpty.
func Read[T any](path string, limit int64, value *T) error {
	data, err := ReadBytes(path, limit)
	if err != nil {
		return err
	}
	if err := Unmarshal(data, value); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// ReadBytes returns a regular file of at most limit bytes. It never waits on a named pipe.
func ReadBytes(path string, limit int64) ([]byte, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "read", Path: path, Err: errors.New("not a regular file")}
	}
	if info.Size() <= limit {
		content := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
		if size, err := content.ReadFrom(io.LimitReader(file, limit+1)); err != nil || size <= limit {
			return content.Bytes(), err
		}
	}
	return nil, fmt.Errorf("%s is %w of %s", path, ErrTooLarge, sizeName(limit))
}

func sizeName(size int64) string {
	switch {
	case size%(1<<20) == 0:
		return fmt.Sprintf("%d MiB", size>>20)
	case size%(1<<10) == 0:
		return fmt.Sprintf("%d KiB", size>>10)
	}
	return fmt.Sprintf("%d bytes", size)
}
