package cachedir

import (
	"io"
	"os"
)

// Spool takes data out of memory for a while, into one temporary file. It serves one goroutine at a time.
type Spool struct {
	Dir  Dir
	file *os.File
	size int64
	// unlinked is set where an open file can lose its name, so that a kill leaves nothing.
	unlinked bool
}

// Put returns a copy of data that can be read until Close.
func (s *Spool) Put(data []byte) (io.ReaderAt, error) {
	var err error
	if s.file == nil {
		if s.file, err = s.Dir.createTemp(); err != nil {
			return nil, err
		}
		s.unlinked = os.Remove(s.file.Name()) == nil
	}
	if _, err := s.file.WriteAt(data, s.size); err != nil {
		return nil, err
	}
	s.size += int64(len(data))
	return io.NewSectionReader(s.file, s.size-int64(len(data)), int64(len(data))), nil
}

// Close removes the file.
func (s *Spool) Close() {
	if s.file == nil {
		return
	}
	_ = s.file.Close()
	if !s.unlinked {
		_ = os.Remove(s.file.Name())
	}
}
