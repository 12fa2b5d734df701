package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// confined is the machine's files, of which only those in some folders can be read, since values may come from a
// pull request. Its names are absolute paths, less the top.
type confined struct {
	top     string // the root of the file system
	folders []string
}

// filesOf gives what the values file at path may read, and its folder in that. A pipe has the working folder.
func filesOf(path string) (fsys fs.FS, dir string, err error) {
	if info, err := os.Stat(path); path == stdinPath || err != nil || !info.Mode().IsRegular() {
		return confine(".")
	}
	own, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return nil, "", err
	}
	if own == "/dev" || own == "/dev/fd" || strings.HasPrefix(own, "/proc/") { // such as /dev/stdin
		return confine(".")
	}
	return confine(own)
}

// templatesOf gives the files of a folder of templates, whose links may not lead out of it and the working folder.
func templatesOf(folder string) (fs.FS, error) {
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s: there is no such folder; give --templates one that holds templates", folder)
	}
	fsys, dir, err := confine(folder)
	if err != nil {
		return nil, err
	}
	return fs.Sub(fsys, dir)
}

// confine gives the files under a folder and the working folder, and the first one's path among them.
func confine(folder string) (fsys fs.FS, dir string, err error) {
	working, workingErr := filepath.Abs(".")
	own, ownErr := filepath.Abs(folder)
	top := filepath.VolumeName(own) + string(filepath.Separator)
	return confined{top, []string{working, own}}, filepath.ToSlash(strings.TrimPrefix(own, top)), cmp.Or(workingErr, ownErr)
}

var errOutside = errors.New("it is outside the working folder and that of the values file or the templates")

func (c confined) Open(name string) (fs.File, error) {
	if _, err := c.Stat(name); err != nil {
		return nil, err
	}
	return within(c, name, (*os.Root).Open)
}

// Stat refuses what Open would wait on for ever, and Git's own files, which in CI hold a token.
func (c confined) Stat(name string) (fs.FileInfo, error) {
	info, err := within(c, name, (*os.Root).Stat)
	if err != nil {
		return nil, err
	}
	target, err := filepath.EvalSymlinks(filepath.Join(c.top, name))
	switch {
	case err != nil:
		return nil, err
	case slices.Contains(strings.Split(strings.ToLower(filepath.ToSlash(target)), "/"), ".git"):
		return nil, errors.New("it is one of Git's own")
	case !info.IsDir() && !info.Mode().IsRegular():
		return nil, errors.New("it is a pipe or a device")
	}
	return info, nil
}

// within does something to a name through the first folder that it does not leave, by .. or by a link.
func within[T any](c confined, name string, do func(*os.Root, string) (T, error)) (result T, err error) {
	for _, folder := range c.folders {
		relative, _ := filepath.Rel(folder, filepath.Join(c.top, name))
		if !filepath.IsLocal(relative) {
			continue
		}
		root, err := os.OpenRoot(folder)
		if err == nil {
			result, err = do(root, relative)
			_ = root.Close() // nothing was written
		}
		if err == nil || errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
			return result, err
		}
	}
	return result, errOutside
}
