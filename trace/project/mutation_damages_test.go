package project_test

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/read/doorstop"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
)

// This file is the catalogue of damages.

// These damages leave a repository that someone could have written on purpose. A mutant
// gets one of these names by what was done to it, before tracemark has read it.
const (
	deleted     = "Declaration or marker deleted"
	namesOther  = "Cited ID mistyped as another item's"
	renamed     = "Declared ID mistyped as another valid ID"
	nameTypo    = "ID mistyped in a test's name"
	otherFamily = "A letter of a two-letter prefix changed, in code"
	madeHelper  = "Test made a helper, by its name or a lost annotation"
	lostMention = "Mention damaged, under `link_mentions`"
	takenBack   = "Marker made a to-do, a denial or an example"
	secondItem  = "Second item written under a declared ID"
)

func unseenDamages() []string {
	return []string{deleted, namesOther, renamed, nameTypo, otherFamily, madeHelper, lostMention, takenBack, secondItem}
}

// mustShow reports whether a damage may not leave the export as it was.
func mustShow(damage string) bool { return damage == takenBack || damage == secondItem }

// mutant is a file after one damage at a place.
type mutant struct {
	place   *place
	damage  string
	text    string
	movedTo string
}

// String shows the first line that differs.
func (m mutant) String() string {
	if m.movedTo != "" {
		return m.place.path + " -> " + m.movedTo
	}
	before, after := strings.Split(m.place.text, "\n"), append(strings.Split(m.text, "\n"), "")
	line := 0
	for line < len(before)-1 && line < len(after)-1 && before[line] == after[line] {
		line++
	}
	return fmt.Sprintf("%s:%d: %q -> %q", m.place.path, line+1, before[line], after[line])
}

func (p *place) edit(damage string, start, end int, replacement string) mutant {
	return mutant{place: p, damage: damage, text: p.text[:start] + replacement + p.text[end:]}
}

// line returns the bounds of the place's line, without its end.
func (p *place) line() (start, end int) {
	rest, _, _ := strings.Cut(p.text[p.start:], "\n")
	return strings.LastIndexByte(p.text[:p.start], '\n') + 1, p.start + len(rest)
}

func (p *place) isDocument() bool { return read.IsProse(p.path) || read.IsDocument(p.config, p.path) }

func (p *place) mutants() []mutant {
	mutants := p.damages()
	for i := range mutants {
		if p.byMention {
			mutants[i].damage = lostMention
		}
	}
	return mutants
}

func (p *place) damages() []mutant {
	switch p.role {
	case wholeFile:
		return append(p.moves(), p.leftByGit()...)
	case testWord:
		return p.untested()
	case keyword:
		return slices.Concat(p.mistyped(), p.lostSigns(), p.hidden(), p.takenBack())
	default:
		start, end := p.line()
		removal := p.edit(deleted, start, min(end+1, len(p.text)), "")
		return slices.Concat(p.mistyped(), p.lostSigns(), p.hidden(), p.rewritten(), []mutant{removal})
	}
}

type typo struct{ slip, word string }

// typos returns every slip of one key in a word.
func typos(word string) []typo {
	all := []typo{{"case", strings.ToLower(word)}, {"case", strings.ToUpper(word)}}
	for i, r := range word {
		before, after := word[:i], word[i+len(string(r)):]
		add := func(slip string, replacements ...string) {
			for _, replacement := range replacements {
				all = append(all, typo{slip, before + replacement + after})
			}
		}
		add("character dropped", "")
		add("character doubled", string(r)+string(r))
		if i > 0 {
			add("space added", " "+string(r))
		}
		if after != "" && after[0] <= unicode.MaxASCII {
			all = append(all, typo{"characters swapped", before + after[:1] + string(r) + after[1:]})
		}
		switch {
		case unicode.IsDigit(r):
			add("character changed", string('0'+(r-'0'+1)%10), "O", "l")
		case unicode.IsLetter(r):
			add("character changed", keyBeside(r))
			add("case", strings.ToLower(string(r)), strings.ToUpper(string(r)))
		default:
			add("joiner changed", "-", "_", ".", " ")
		}
	}
	return all
}

func keyBeside(letter rune) string {
	const keys = "qwertyuiopoasdfghjklkzxcvbnmnQWERTYUIOPOASDFGHJKLKZXCVBNMN"
	return string(keys[strings.IndexRune(keys, letter)+1])
}

func (p *place) mistyped() []mutant {
	var mutants []mutant
	for _, t := range typos(p.text[p.start:p.end]) {
		mutants = append(mutants, p.edit(p.nameOf(t), p.start, p.end, t.word))
	}
	return mutants
}

var (
	kiroNumber = regexp.MustCompile(`^\d+(\.\d+)*$`)
	twoLetters = regexp.MustCompile(`^[A-Z]{2}[^A-Z]`)
)

// nameOf goes by the configured patterns and the undamaged graph alone.
func (p *place) nameOf(t typo) string {
	word := ident.Word(t.word)
	if kiroNumber.MatchString(p.text[p.start:p.end]) && p.role == citedID {
		// "1-2" is the range from requirement 1.
		word, _, _ = strings.Cut(word, "-")
	}
	ids := marker.NewVocabulary(p.config).IDs()
	isOther := word != p.text[p.start:p.end]
	switch {
	case p.role == keyword:
		return "Keyword: " + t.slip
	case p.role == idInName:
		return nameTypo
	case p.role == citedID && t.slip == "character changed" && !p.isDocument() &&
		twoLetters.MatchString(t.word) && t.word[2:] == p.text[p.start+2:p.end]:
		return otherFamily
	case p.role == declaredID && (ids.Matches(t.word) || (isOther && (kiroNumber.MatchString(word) || ids.Matches(word)))):
		return renamed
	case p.role == citedID && isOther && slices.ContainsFunc(p.items, func(item *trace.Item) bool { return path.Base(item.ID) == word }):
		return namesOther
	}
	return "ID: " + t.slip
}

// lostSigns drops each sign on the place's line, alone and with its like, and what sets the line apart from those above.
func (p *place) lostSigns() []mutant {
	var mutants []mutant
	start, end := p.line()
	drop := func(damage, pattern string, from, to int) {
		for _, at := range regexp.MustCompile(pattern).FindAllStringIndex(p.text[from:to], -1) {
			first, last := from+at[0], from+at[1]
			if last <= p.start || first >= p.end {
				mutants = append(mutants, p.edit(damage, first, last, ""), p.edit(damage, first, first+1, ""))
			}
		}
	}
	after := min(p.end+4, end)
	// A colon after an ID in code is part of a test's title.
	if p.role == keyword || p.isDocument() {
		drop("Lost colon", `:`, p.end, after)
	}
	drop("Lost comma or space", `[,;]| `, max(start, p.start-2), min(p.end+1, end))
	drop("Lost bracket or quote", "[][(){}\"'`]", max(start, p.start-2), after)
	if !p.isDocument() {
		drop("Lost comment or decorator sign", `^\s*(#|//+!?|/\*+|<!--|--|@)|//|--|->`, start, p.start)
		return mutants
	}
	drop("Lost heading or list sign", `^\s*(#+|[-*] )`, start, end)
	drop("Lost comma or space", ` `, start, p.start)
	drop("Lost bold sign", `\*\*`, start, end)
	drop("Lost table bar", `\|`, start, end)
	above := strings.LastIndex(p.text[:start], "\n\n") + 1
	drop("Lost blank line", `^\n`, above, start)
	drop("Lost table bar", `(?m)^\|[-|]+\n|\|`, above, start)
	drop("Lost rule or underline", `(?m)^---+\n`, above, min(len(p.text), end+strings.Index(p.text[end:]+"\n\n", "\n\n")+1))
	return mutants
}

// hidden opens something above the place that is never closed, or indents its line.
func (p *place) hidden() []mutant {
	start, _ := p.line()
	var mutants []mutant
	insert := func(damage string, at int, openers ...string) {
		for _, opener := range openers {
			mutants = append(mutants, p.edit(damage, at, at, opener))
		}
	}
	insert("Indented", start, "    ", "\t")
	switch extension := path.Ext(p.path); {
	case extension == ".csv":
		insert("Opened string", start, `"`)
		insert("Opened string", p.start, `"`)
	case extension == ".reqif":
		insert("Opened HTML or its comment", start, "<!-- ", "<![CDATA[")
	case extension == ".rst":
		insert("Opened fence", start, "::\n\n", ".. code-block::\n\n", "..\n")
	case extension == ".adoc":
		insert("Opened fence", start, "----\n", "....\n", "```\n")
		insert("Opened block comment", start, "////\n")
	case extension == ".sdoc":
		insert("Opened string", start, "COMMENT: >>>\n")
	case extension == ".yml":
		insert("Opened string", start, "note: |\n", `note: "`+"\n")
	case p.isDocument():
		insert("Opened fence", start, "```\n", "~~~\n", "```text\n")
		insert("Opened HTML or its comment", start, "<!--\n", "<!-- ", "<details>\n", "<pre>\n")
		insert("Opened front matter", 0, "---\n", "---\nauthor: A\n", "---\nauthor: A\n\n")
	case extension == ".py":
		insert("Opened string", start, `"""`+"\n", "note = '''\n", `note = "`+"\n")
	case slices.Contains([]string{".go", ".js", ".ts", ".tsx"}, extension):
		insert("Opened string", start, "const note = `\n", `const note = "`+"\n")
		insert("Opened block comment", start, "/*\n", "/* note\n")
	case slices.Contains([]string{".java", ".cs", ".rs", ".c", ".cc", ".cpp", ".h"}, extension):
		insert("Opened string", start, `note = """`+"\n", `note = "`+"\n")
		insert("Opened block comment", start, "/*\n", "/* note\n")
	}
	return mutants
}

func (p *place) moves() []mutant {
	extension := path.Ext(p.path)
	stem := strings.TrimSuffix(p.path, extension)
	var mutants []mutant
	move := func(damage string, paths ...string) {
		for _, to := range paths {
			mutants = append(mutants, mutant{place: p, damage: damage, text: p.text, movedTo: to})
		}
	}
	if p.isNamedOnlyByFile() {
		move("File moved outside the globs", "elsewhere/"+p.path, path.Base(p.path))
		for _, t := range typos(path.Base(stem)) {
			if t.word != path.Base(stem) {
				move(p.nameOfFile(t), path.Join(path.Dir(stem), t.word)+extension)
			}
		}
	} else {
		move("File moved outside the globs", "elsewhere/"+p.path, "moved-"+path.Base(p.path))
	}
	move("File given a wrong extension", stem, stem+".txt", p.path+".bak", p.path+extension[len(extension)-1:])
	// Rust's tests belong there.
	if code := p.config.Code; code.Tests.Match(p.path) && p.holdsTests() && extension != ".rs" && code.Components.Match("src/"+path.Base(p.path)) {
		move("File of tests moved among the components", "src/"+path.Base(p.path))
	}
	return mutants
}

// isNamedOnlyByFile holds for an item of Doorstop, whose ID is written nowhere in it.
func (p *place) isNamedOnlyByFile() bool { return doorstop.Recognise(p.path, p.text) != "" }

func (p *place) nameOfFile(t typo) string {
	if p.config.IDs().Matches(t.word) {
		return renamed
	}
	return "ID: " + t.slip
}

func (p *place) holdsTests() bool {
	return slices.ContainsFunc(p.items, func(item *trace.Item) bool { return item.Path == p.path && item.ID != p.path })
}

// untested keeps a runner from finding a test.
func (p *place) untested() []mutant {
	word := p.text[p.start:p.end]
	isPrefix := p.text[p.end] == '_' || unicode.IsLetter(rune(p.text[p.end]))
	var mutants []mutant
	rename := func(damage, to string) {
		// A runner still finds "testt_pays", and a class whose name holds "Test", under an ID that is new.
		if isPrefix && (strings.HasPrefix(to, word) || (strings.HasSuffix(p.text[:p.start], "class ") && strings.Contains(to, word))) {
			damage = renamed
		}
		mutants = append(mutants, p.edit(damage, p.start, p.end, to))
	}
	for _, t := range typos(word) {
		rename("Test: its name or annotation mistyped", t.word)
	}
	rename("Test: switched off by its name", "_"+word)
	rename(madeHelper, "check")
	rename(madeHelper, "old_"+word)
	if start, end := p.line(); strings.Trim(p.text[start:end], " \t@#[]") == word {
		mutants = append(mutants, p.edit(madeHelper, start, end, ""), p.edit(madeHelper, start, end+1, ""))
	}
	return mutants
}
