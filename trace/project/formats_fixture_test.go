package project_test

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
)

// This file holds one small specification, and the formats that people write it in by hand.

// entry is an item of a specification.
type entry struct {
	id, title, text string
	// parent and change are IDs, or "".
	owner, parent, change string
	isWithdrawn           bool
}

// fields returns those that have a value, under the names that most formats use.
func (e entry) fields() [][2]string {
	all := [][2]string{{"Owner", e.owner}, {"Change", e.change}, {"Status", e.status()}}
	return slices.DeleteFunc(all, func(field [2]string) bool { return field[1] == "" })
}

func (e entry) status() string {
	if e.isWithdrawn {
		return "withdrawn"
	}
	return ""
}

func (e entry) family() string { return e.id[:strings.IndexByte(e.id+"-", '-')] }

// specification is what one export holds.
type specification struct {
	intro   string
	entries []entry
	// edition stands for all that differs between two exports of the same content.
	edition int
}

func pumpSpecification() specification {
	return specification{intro: "All doses are in millilitres.", entries: []entry{
		{id: "SYS-1", title: "Limit", text: "The rate shall stay below 999 mL/h.", owner: "Ana"},
		{id: "SYS-2", title: "Alarm", text: "A blocked line shall be heard.", owner: "Ana"},
		{id: "SYS-3", title: "Pager", text: "A nurse shall be paged.", owner: "Ana", isWithdrawn: true},
		{id: "REQ-1", title: "Guard", text: "The keypad shall refuse a high rate.", owner: "Bo", parent: "SYS-1"},
		{id: "REQ-2", title: "Bell", text: "The bell shall ring within 5 s.", owner: "Bo", parent: "SYS-2"},
		{id: "REQ-3", title: "Lamp", text: "The lamp shall flash in red.", owner: "Bo", parent: "SYS-2"},
	}}
}

// with returns a copy in which one entry is edited.
func (s specification) with(id string, edit func(*entry)) specification {
	s.entries = slices.Clone(s.entries)
	edit(&s.entries[slices.IndexFunc(s.entries, func(e entry) bool { return e.id == id })])
	return s
}

func (s specification) plus(e entry) specification {
	s.entries = append(slices.Clone(s.entries), e)
	return s
}

// without leaves out the entries whose IDs start with a prefix.
func (s specification) without(prefix string) specification {
	isLeftOut := func(e entry) bool { return strings.HasPrefix(e.id, prefix) }
	s.entries = slices.DeleteFunc(slices.Clone(s.entries), isLeftOut)
	return s
}

func (s specification) exportedAgain() specification {
	s.edition++
	s.entries = slices.Clone(s.entries)
	slices.Reverse(s.entries)
	return s
}

// written is a specification in one format.
type written struct {
	files files
	// lines holds what stands at each place of a file that is not text.
	lines map[trace.Place]string
}

func (w written) at(place trace.Place) string {
	if lines := strings.Split(w.files[place.Path], "\n"); w.lines == nil && 0 < place.Line && place.Line <= len(lines) {
		return lines[place.Line-1]
	}
	return w.lines[place]
}

type documentFormat struct {
	name string
	// file is the one that an external names as its source.
	file        string
	write       func(file string, s specification) written
	isDelivered bool
	// hiding is a line that could bring in an item, or "" if the format has none.
	hiding string
}

func documentFormats() []documentFormat {
	return []documentFormat{
		{name: "CSV", file: "spec/pump.csv", write: separatedBy(','), isDelivered: true},
		{name: "CSV with semicolons", file: "spec/pump.csv", write: separatedBy(';'), isDelivered: true},
		{name: "TSV", file: "spec/pump.tsv", write: separatedBy('\t'), isDelivered: true},
		{name: "XLSX", file: "spec/pump.xlsx", write: asWorkbook, isDelivered: true},
		{name: "ReqIF", file: "spec/pump.reqif", write: asReqIF, isDelivered: true},
		{name: "ReqIF archive", file: "spec/pump.reqifz", write: asReqIFArchive, isDelivered: true},
		{name: "reStructuredText", file: "spec/pump.rst", write: asRST, hiding: ".. needimport:: more.json"},
		{name: "MyST", file: "spec/pump.md", write: asMyST, hiding: "```{needimport} more.json\n```"},
		{name: "StrictDoc", file: "spec/pump.sdoc", write: asStrictDoc,
			hiding: "[DOCUMENT_FROM_FILE]\nFILE: more.txt"},
		{name: "AsciiDoc", file: "spec/pump.adoc", write: asAdoc, hiding: "include::{customer}/more.txt[]"},
		{name: "Doorstop in YAML", file: "spec/SYS/.doorstop.yml", write: asDoorstop("yaml")},
		{name: "Doorstop in Markdown", file: "spec/SYS/.doorstop.yml", write: asDoorstop("markdown")},
	}
}

func (f documentFormat) of(s specification) written { return f.write(f.file, s) }

// isFolder holds where each item is a file, so that there is no text outside items.
func (f documentFormat) isFolder() bool { return path.Base(f.file) == ".doorstop.yml" }

const formatsConfig = `version: 1
name: pump
types:
  system: {id: 'SYS-\d+', files: [spec]}
  requirement: {id: 'REQ-\d+', files: [spec]}
links:
  Parent: {from: [requirement], to: [system]}
`

// under returns the files with a configuration.
func (w written) under(config string) files {
	all := maps.Clone(w.files)
	all[".tracemark.yaml"] = config
	return all
}

// byHand writes a head, and then each entry.
func byHand(file, head string, s specification, write func(*strings.Builder, entry)) written {
	var text strings.Builder
	text.WriteString(head)
	for _, e := range s.entries {
		write(&text, e)
	}
	return written{files: files{file: text.String()}}
}

func asMarkdown(file string, s specification) written {
	return byHand(file, "# Pump\n\n"+s.intro+"\n", s, func(text *strings.Builder, e entry) {
		fmt.Fprintf(text, "\n## %s %s\n\n%s\n\n", e.id, e.title, e.text)
		for _, field := range e.fields() {
			fmt.Fprintf(text, "- %s: %s\n", field[0], field[1])
		}
		if e.parent != "" {
			fmt.Fprintf(text, "- Parent: %s\n", e.parent)
		}
	})
}

func writeOptions(text *strings.Builder, indent string, e entry) {
	fmt.Fprintf(text, "%s:id: %s\n", indent, e.id)
	for _, field := range e.fields() {
		fmt.Fprintf(text, "%s:%s: %s\n", indent, strings.ToLower(field[0]), field[1])
	}
	if e.parent != "" {
		fmt.Fprintf(text, "%s:links: %s\n", indent, e.parent)
	}
}

func asRST(file string, s specification) written {
	return byHand(file, "Pump\n====\n\n"+s.intro+"\n", s, func(text *strings.Builder, e entry) {
		fmt.Fprintf(text, "\n.. req:: %s\n", e.title)
		writeOptions(text, "   ", e)
		fmt.Fprintf(text, "\n   %s\n", e.text)
	})
}

func asMyST(file string, s specification) written {
	return byHand(file, "# Pump\n\n"+s.intro+"\n", s, func(text *strings.Builder, e entry) {
		fmt.Fprintf(text, "\n```{req} %s\n", e.title)
		writeOptions(text, "", e)
		fmt.Fprintf(text, "\n%s\n```\n", e.text)
	})
}

func asStrictDoc(file string, s specification) written {
	head := fmt.Sprintf("[DOCUMENT]\nMID: d%d\nTITLE: Pump\n\n[TEXT]\nSTATEMENT: %s\n", s.edition, s.intro)
	return byHand(file, head, s, func(text *strings.Builder, e entry) {
		fmt.Fprintf(text, "\n[REQUIREMENT]\nMID: %x%d\nUID: %s\n", e.id, s.edition, e.id)
		for _, field := range e.fields() {
			fmt.Fprintf(text, "%s: %s\n", strings.ToUpper(field[0]), field[1])
		}
		fmt.Fprintf(text, "TITLE: %s\nSTATEMENT: >>>\n%s\n<<<\n", e.title, e.text)
		if e.parent != "" {
			fmt.Fprintf(text, "RELATIONS:\n- TYPE: Parent\n  VALUE: %s\n", e.parent)
		}
	})
}

func asAdoc(file string, s specification) written {
	return byHand(file, "= Pump\n\n"+s.intro+"\n", s, func(text *strings.Builder, e entry) {
		fmt.Fprintf(text, "\n[#%s]\n== %s\n\n%s\n\n", e.id, e.title, e.text)
		for _, field := range e.fields() {
			fmt.Fprintf(text, "%s:: %s\n", field[0], field[1])
		}
		if e.parent != "" {
			fmt.Fprintf(text, "Parent:: %s\n", e.parent)
		}
	})
}

// asDoorstop writes a folder for each family. A second item with one ID goes into a folder below.
func asDoorstop(itemFormat string) func(string, specification) written {
	return func(_ string, s specification) written {
		all := files{}
		for i, e := range s.entries {
			folder := "spec/" + e.family()
			settings := fmt.Sprintf("settings:\n  digits: 1\n  itemformat: %s\n  prefix: %s\n  sep: '-'\n",
				itemFormat, e.family())
			if e.family() == "REQ" {
				settings += "  parent: SYS\n"
			}
			all[folder+"/.doorstop.yml"] = settings
			if slices.ContainsFunc(s.entries[:i], func(other entry) bool { return other.id == e.id }) {
				folder += "/more"
			}
			attributes := doorstopAttributes(e, i+1, s.edition)
			if itemFormat == "yaml" {
				wording := fmt.Sprintf("header: |\n  %s\ntext: |\n  %s\n", e.title, e.text)
				all[folder+"/"+e.id+".yml"] = attributes + wording
			} else {
				all[folder+"/"+e.id+".md"] = fmt.Sprintf("---\n%s---\n\n# %s\n\n%s\n", attributes, e.title, e.text)
			}
		}
		return written{files: all}
	}
}

func doorstopAttributes(e entry, level, edition int) string {
	links := ""
	if e.parent != "" {
		links = fmt.Sprintf("\n- %s: stamp%d", e.parent, edition)
	}
	text := fmt.Sprintf("active: %t\nderived: false\nlevel: 1.%d\nlinks:%s\nnormative: true\nowner: %s\n",
		!e.isWithdrawn, level, cmp.Or(links, " []"), e.owner)
	if e.change != "" {
		text += "change: " + e.change + "\n"
	}
	return text + fmt.Sprintf("ref: ''\nreviewed: stamp%d\n", edition)
}
