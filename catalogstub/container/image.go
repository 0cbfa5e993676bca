package container

import (
	"archive/tar"
	"bytes"
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
)

// ErrNoBinary marks a missing or unfit catalogstub executable.
var ErrNoBinary = errors.New("no static Linux catalogstub")

// The label comes first, so that no layer is shared with another run, whose clean-up would remove it.
const dockerfile = `FROM scratch
LABEL %s=%s
COPY catalogstub /catalogstub
USER 65534
ENTRYPOINT ["/catalogstub"]
`

// BinaryBeside returns where the stub for the container lies, given the kit's executable.
func BinaryBeside(executable string) string {
	if resolved, err := filepath.EvalSymlinks(executable); err == nil {
		executable = resolved
	}
	if runtime.GOOS != "linux" {
		return filepath.Join(filepath.Dir(executable), "catalogstub-linux")
	}
	return filepath.Join(filepath.Dir(executable), "catalogstub")
}

func buildContext(binary, run string) (io.ReadSeeker, error) {
	program, err := readStatic(binary)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoBinary, err)
	}
	var packed bytes.Buffer
	archive := tar.NewWriter(&packed)
	for name, data := range map[string][]byte{"Dockerfile": fmt.Appendf(nil, dockerfile, Label, run), "catalogstub": program} {
		if err := archive.WriteHeader(&tar.Header{Name: name, Mode: 0o755, Size: int64(len(data))}); err != nil {
			return nil, err
		}
		if _, err := archive.Write(data); err != nil {
			return nil, err
		}
	}
	err = archive.Close()
	return bytes.NewReader(packed.Bytes()), err
}

func readStatic(binary string) ([]byte, error) {
	program, err := os.ReadFile(binary)
	if err != nil {
		return nil, err
	}
	parsed, err := elf.NewFile(bytes.NewReader(program))
	if err != nil {
		return nil, fmt.Errorf("%s is no Linux executable", binary)
	}
	if slices.ContainsFunc(parsed.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP }) {
		return nil, fmt.Errorf("%s is linked dynamically", binary)
	}
	return program, nil
}
