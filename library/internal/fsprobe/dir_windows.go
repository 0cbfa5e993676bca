package fsprobe

import (
	"io/fs"
	"os"
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Dir is a directory below which paths are probed.
type Dir struct{ path string }

// Open checks that path is a directory.
func Open(path string) (Dir, error) {
	switch info := Stat(path); {
	case info.Errno != 0:
		return Dir{}, info.Errno
	case !info.IsDir:
		return Dir{}, windows.ERROR_DIRECTORY
	}
	return Dir{path}, nil
}

// Close does nothing: an open handle would keep the user from renaming the directory.
func (d Dir) Close() {}

// Stat probes a slash-separated path below the directory.
func (d Dir) Stat(path string) Info { return Stat(filepath.Join(d.path, path)) }

// basicInfo is FILE_BASIC_INFO, the only source of the change time.
type basicInfo struct {
	created, accessed, written, changed windows.Filetime
	attributes, _                       uint32
}

// Stat probes an absolute path.
func Stat(path string) Info {
	own, err := os.Lstat(path)
	if err != nil {
		return Info{Errno: errnoOf(err)}
	}
	isLink := own.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0
	file, basic, err := query(path)
	if err != nil {
		return Info{Errno: errnoOf(err), IsLink: isLink}
	}
	return Info{
		IsLink:     isLink,
		IsDir:      file.FileAttributes&windows.FILE_ATTRIBUTE_DIRECTORY != 0,
		HardLinked: file.NumberOfLinks > 1,
		ID:         FileID{uint64(file.VolumeSerialNumber), uint64(file.FileIndexHigh)<<32 | uint64(file.FileIndexLow)},
		size:       int64(file.FileSizeHigh)<<32 | int64(file.FileSizeLow),
		modified:   basic.written.Nanoseconds(),
		changed:    basic.changed.Nanoseconds(),
	}
}

func query(path string) (file windows.ByHandleFileInformation, basic basicInfo, err error) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return file, basic, err
	}
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	handle, err := windows.CreateFile(name, windows.FILE_READ_ATTRIBUTES, shareAll, nil, windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS, 0)
	if err != nil {
		return file, basic, err
	}
	defer func() { _ = windows.CloseHandle(handle) }()
	if err = windows.GetFileInformationByHandle(handle, &file); err == nil {
		err = windows.GetFileInformationByHandleEx(handle, windows.FileBasicInfo, (*byte)(unsafe.Pointer(&basic)), uint32(unsafe.Sizeof(basic)))
	}
	return file, basic, err
}
