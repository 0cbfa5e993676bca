package mcp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"golang.org/x/text/encoding/unicode"

	"github.com/skillconform/skillconform/library/face"
)

// maxMessage leaves room for the largest skill file, however it is escaped.
const maxMessage = 8 << 20

// sieve passes on the lines that are JSON-RPC. The SDK ends the connection at any other.
type sieve struct {
	input  *bufio.Reader
	refuse func(*jsonrpc.Error)

	passed bytes.Buffer
	err    error
}

func (s *sieve) Read(into []byte) (int, error) {
	for s.passed.Len() == 0 {
		if s.err != nil {
			return 0, s.err
		}
		var line []byte
		line, s.err = face.ReadLine(s.input, maxMessage)
		if message, refusal := messageOf(line); refusal != nil {
			s.refuse(refusal)
		} else if len(message) > 0 {
			s.passed.Write(append(message, '\n'))
		}
	}
	return s.passed.Read(into)
}

// messageOf gives neither a message nor a refusal for a blank line.
func messageOf(line []byte) ([]byte, *jsonrpc.Error) {
	if len(line) > maxMessage {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: fmt.Sprintf("a message is over the limit of %d MiB", maxMessage>>20)}
	}
	line, _ = unicode.UTF8BOM.NewDecoder().Bytes(line) // It replaces what it cannot decode.
	if line = bytes.TrimSpace(line); len(line) == 0 {
		return nil, nil
	}
	if !json.Valid(line) {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeParseError, Message: "a line is not JSON; send one whole message on each line"}
	}
	var batch []json.RawMessage
	if line[0] != '[' || json.Unmarshal(line, &batch) != nil || len(batch) == 0 {
		batch = []json.RawMessage{line}
	}
	for _, message := range batch {
		if _, err := jsonrpc.DecodeMessage(message); err != nil {
			return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: "a line is no JSON-RPC 2.0 message"}
		}
	}
	return line, nil
}
