package values

import (
	"io/fs"
	"path"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/yaml"
)

// Source is one layer of values: the content of a YAML or JSON file, or what [From], [Set] and its kin return.
type Source struct {
	Name string // what errors call it, such as the file's path
	Data []byte

	// FS holds the files that the layer names with file or files. Without one those are errors. [Load] reads
	// nothing else, but os.DirFS follows links out of its folder: use [os.Root] for values that you do not trust.
	FS fs.FS
	// Dir is the folder in FS at which the layer's paths start. Empty means the top.
	Dir string

	syntax   inputSyntax
	faults   fault.List         // that kept Data from being made
	contents map[string]content // of SetFile and SetEnv, by the name of the file or variable

	// Load sets these in its own copy.
	folder *folder // in place of FS and Dir
	number int     // among the sources of its syntax, from 1
}

// inputSyntax says how the data of a source is read.
type inputSyntax int

const (
	fileSyntax inputSyntax = iota
	goSyntax               // JSON that a program wrote, whose lines mean nothing to a user
	setSyntax              // this and all that follow are assignments
	setStringSyntax
	setLiteralSyntax
	setFileSyntax
	setEnvSyntax
)

func (s *Source) assigns() bool { return s.syntax >= setSyntax }

// Set returns a layer in the syntax of Helm's --set: "parts.web.replicas=3,parts.web.args[0]=serve". A backslash
// escapes a dot or a comma, {a,b} is a list and null deletes. Values keep their text, so 1.10 stays 1.10.
//
// Assignments that follow one another, in this layer and its kin, are merged as one layer.
func Set(assignments string) Source {
	return Source{Name: "--set", Data: []byte(assignments), syntax: setSyntax}
}

// SetString is [Set] with every value as text, even null, true and 3.
func SetString(assignments string) Source {
	return Source{Name: "--set-string", Data: []byte(assignments), syntax: setStringSyntax}
}

// SetLiteral returns a layer of one assignment, whose value is all that follows the first "=", as it is.
func SetLiteral(assignment string) Source {
	return Source{Name: "--set-literal", Data: []byte(assignment), syntax: setLiteralSyntax}
}

// SetFile returns a layer of assignments PATH=FILE, each of which sets the exact content of a file of fsys.
func SetFile(assignments string, fsys fs.FS) Source {
	return Source{Name: "--set-file", Data: []byte(assignments), syntax: setFileSyntax}.lookUp(func(name string) content {
		if fsys == nil {
			return content{faults: fault.Here("there is no file system to read it from", "give SetFile one, such as os.DirFS")}
		}
		return readFile(fsys, path.Clean(name))
	})
}

// SetEnv returns a layer of assignments PATH=VARIABLE, each of which sets the text that lookup gives, as
// [os.LookupEnv] does. A variable that is not set is an error.
func SetEnv(assignments string, lookup func(name string) (string, bool)) Source {
	return Source{Name: "--set-env", Data: []byte(assignments), syntax: setEnvSyntax}.lookUp(func(name string) content {
		if lookup == nil {
			return content{faults: fault.Here("there is no environment to read it from", "give SetEnv one, such as os.LookupEnv")}
		}
		if text, ok := lookup(name); ok {
			return content{text: text}
		}
		return content{faults: fault.Here("the variable is not set", "export it, and give its name with no $")}
	})
}

// lookUp fetches the content for each value of the assignments.
func (s Source) lookUp(fetch func(name string) content) Source {
	p := setParser{text: string(s.Data), scalar: func(n *yaml.Node) {
		if _, known := s.contents[n.Value]; !known {
			put(&s.contents, n.Value, fetch(n.Value))
		}
	}}
	_, _ = p.assignments() // Load reports the faults
	return s
}
