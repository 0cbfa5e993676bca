package face

import "bufio"

// ReadLine consumes a whole line, but of one over limit keeps only enough to show that.
func ReadLine(input *bufio.Reader, limit int) ([]byte, error) {
	var line []byte
	for {
		part, more, err := input.ReadLine()
		if len(line) <= limit {
			line = append(line, part...)
		}
		if !more {
			return line, err
		}
	}
}
