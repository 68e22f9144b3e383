package tree

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing/filemode"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/limit"
)

// attribute is one word of a line in gitattributes(5): "name", "-name", "!name" or "name=value".
type attribute struct {
	name           string
	isSet, isUnset bool
	value          string
}

// attributeLine gives attributes to the files that a pattern matches or, if macro is set, defines that macro.
type attributeLine struct {
	pattern    pathPattern
	macro      string
	attributes []attribute
}

// attributeLines holds the least important line first.
type attributeLines []attributeLine

// attributeFiles reads the attributes of a repository's folders as they are asked for. It is safe for concurrent use.
type attributeFiles struct {
	repo *Repo
	// general holds what git, the system and the user say, and overriding what info/attributes says.
	general, overriding attributeLines
	mutex               sync.Mutex
	byFolder            map[string]*folderAttributes
}

// folderAttributes is what holds for the files in one folder.
type folderAttributes struct {
	// inherited is what the folders below it start from, and all also has the lines that override.
	inherited, all attributeLines
	// mayRewrite is false if no line names ident or working-tree-encoding.
	mayRewrite bool
}

func (r *Repo) readAttributeFiles() *attributeFiles {
	f := &attributeFiles{repo: r, byFolder: map[string]*folderAttributes{}}
	read := func(file string) attributeLines {
		r.disk.Record.mark(file)
		raw, _, _ := readRegular(file, limit.File) // Git, too, does without one that it cannot read.
		return f.parse(string(raw), "")
	}
	f.general = f.parse("[attr]binary -diff -merge -text", "")
	if !isTrue(os.Getenv("GIT_ATTR_NOSYSTEM")) {
		f.general = append(f.general, read("/etc/gitattributes")...)
	}
	f.general = append(f.general, read(r.userFile("attributesfile", "attributes"))...)
	f.overriding = read(filepath.Join(r.commonDir, "info", "attributes"))
	return f
}

// beside returns what holds in the folder of a file, whose path is from the top of the repository.
func (f *attributeFiles) beside(file string) *folderAttributes {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	folder, _ := path.Split(file)
	return f.in(folder)
}

// in takes "" or a path with a final slash. The caller holds the mutex.
func (f *attributeFiles) in(folder string) *folderAttributes {
	if f.byFolder[folder] != nil {
		return f.byFolder[folder]
	}
	own := f.parse(f.textIn(folder), folder)
	inherited := f.general
	if folder != "" {
		parent, _ := path.Split(strings.TrimSuffix(folder, "/"))
		above := f.in(parent)
		if len(own) == 0 {
			f.byFolder[folder] = above
			return above
		}
		inherited = above.inherited
	}
	found := &folderAttributes{inherited: slices.Concat(inherited, own)}
	found.all = slices.Concat(found.inherited, f.overriding)
	found.mayRewrite = found.all.name("ident") || found.all.name("working-tree-encoding")
	f.byFolder[folder] = found
	return found
}

// textIn returns a folder's .gitattributes from the disk, or else from the index. Like git, it follows no symlink.
func (f *attributeFiles) textIn(folder string) string {
	file := folder + ".gitattributes"
	onDisk := Join(f.repo.top, file)
	info, err := os.Lstat(onDisk)
	if err == nil && info.Mode().IsRegular() {
		raw, _, _ := readRegular(onDisk, limit.File) // Git, too, does without one that it cannot read.
		return string(raw)
	}
	state, _ := f.repo.index() // Whoever needs the index reports its damage.
	staged := state.find(file)
	if staged.Mode != filemode.Regular && staged.Mode != filemode.Executable {
		return ""
	}
	text, _ := f.repo.ReadText(File{Path: file, Blob: staged.Hash})
	return text
}

// parse leaves out the lines that git does. Only a file that holds for the whole repository may define macros.
func (f *attributeFiles) parse(text, folder string) attributeLines {
	var lines attributeLines
	ignoresCase := f.repo.ignoresCase()
	for written := range strings.SplitSeq(strings.TrimPrefix(text, "\uFEFF"), "\n") {
		line, ok := parseAttributeLine(written, folder, ignoresCase)
		if ok && (line.macro == "" || folder == "") {
			lines = append(lines, line)
		}
	}
	return lines
}

func parseAttributeLine(written, folder string, ignoresCase bool) (line attributeLine, ok bool) {
	const tooLong, blanks = 2048, " \t\r"
	written, _, _ = strings.Cut(written, "\x00")
	pattern, rest, isQuoted := cutQuoted(strings.TrimLeft(written, blanks))
	words := strings.FieldsFunc(rest, func(r rune) bool { return strings.ContainsRune(blanks, r) })
	if len(words) == 0 || len(written) >= tooLong || (!isQuoted && rest[0] == '#') {
		return line, false
	}
	if !isQuoted {
		pattern = words[0]
		words = words[1:]
	}
	for _, word := range words {
		parsed, ok := parseAttribute(word)
		if !ok {
			return line, false
		}
		line.attributes = append(line.attributes, parsed)
	}
	macro, isMacro := strings.CutPrefix(pattern, "[attr]")
	if isMacro && macro != "" {
		line.macro = macro
		return line, true
	}
	line.pattern, ok = parsePathPattern(pattern, folder, ignoresCase)
	return line, ok && pattern[0] != '!'
}

var attributeForm = lazy.Regexp(`^([-!]?)([\w.][\w.-]*)(=.*)?$`)

func parseAttribute(word string) (attribute, bool) {
	parts := attributeForm().FindStringSubmatch(word)
	if parts == nil {
		return attribute{}, false
	}
	sign, name, assignment := parts[1], parts[2], parts[3]
	if sign != "" || assignment == "" {
		return attribute{name: name, isSet: sign == "", isUnset: sign == "-"}, true
	}
	return attribute{name: name, value: assignment[1:]}, true
}

// name reports whether any line speaks of an attribute.
func (lines attributeLines) name(name string) bool {
	return slices.ContainsFunc(lines, func(line attributeLine) bool {
		return slices.ContainsFunc(line.attributes, func(a attribute) bool { return a.name == name })
	})
}

// of returns by name the attributes of a file, whose path is from the top of the repository.
func (lines attributeLines) of(file string) map[string]attribute {
	found := map[string]attribute{}
	for _, line := range slices.Backward(lines) {
		if line.macro == "" && line.pattern.matches(file, false) {
			lines.fill(found, line.attributes)
		}
	}
	return found
}

// fill adds those attributes that nothing more important has decided, and what the macros among them stand for.
func (lines attributeLines) fill(found map[string]attribute, attributes []attribute) {
	for _, a := range slices.Backward(attributes) {
		_, isDecided := found[a.name]
		if isDecided {
			continue
		}
		found[a.name] = a
		if a.isSet {
			lines.fill(found, lines.macro(a.name))
		}
	}
}

func (lines attributeLines) macro(name string) []attribute {
	for _, line := range slices.Backward(lines) {
		if line.macro == name {
			return line.attributes
		}
	}
	return nil
}

// userFile returns the file that a setting of core names, or else the one in the user's own folder for git.
func (r *Repo) userFile(key, name string) string {
	return Join(r.top, cmp.Or(expandHome(r.settings.value("core", key)), filepath.Join(configHome(), "git", name)))
}
