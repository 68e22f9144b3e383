package lsp

import (
	"cmp"
	"math"
	"path/filepath"
	"unicode/utf16"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/tracemark/tracemark/trace"
)

// This file translates places. The protocol counts lines from 0, and a line in units of UTF-16.

// paths turns an editor's addresses into paths from the root, and back.
type paths struct {
	root string
	// folder is the editor's, as it names it, and realFolder is the same without symlinks.
	folder, realFolder string
}

func newPaths(root, folder string) paths {
	if folder == "" {
		return paths{root, root, root}
	}
	return paths{root, folder, realPath(folder)}
}

// realPath also works for a file that has not been saved yet.
func realPath(file string) string {
	resolved, err := filepath.EvalSymlinks(file)
	if err == nil || filepath.Dir(file) == file {
		return cmp.Or(resolved, file)
	}
	return filepath.Join(realPath(filepath.Dir(file)), filepath.Base(file))
}

func (p paths) pathOf(address uri.URI) string {
	relative, _ := filepath.Rel(p.root, realPath(address.FsPath())) // On another drive it is "", which names no file.
	return filepath.ToSlash(relative)
}

func (p paths) onDisk(file string) string { return filepath.Join(p.root, filepath.FromSlash(file)) }

// addressOf goes through the editor's own folder, so that no file is opened under two names.
func (p paths) addressOf(file string) uri.URI {
	onDisk := filepath.FromSlash(file)
	if !filepath.IsAbs(onDisk) {
		onDisk = filepath.Join(p.root, onDisk)
	}
	relative, err := filepath.Rel(p.realFolder, onDisk)
	if err == nil && filepath.IsLocal(relative) {
		onDisk = filepath.Join(p.folder, relative)
	}
	return uri.File(onDisk)
}

func (v view) line(file string, number int) string {
	if v.lines[file] == nil {
		v.lines[file] = v.Lines(file)
	}
	if number < 1 || number > len(v.lines[file]) {
		return ""
	}
	return v.lines[file][number-1]
}

func (v view) cursor(at protocol.TextDocumentPositionParams) trace.Place {
	place := trace.Place{Path: v.pathOf(at.TextDocument.URI), Line: int(at.Position.Line) + 1}
	place.Columns.Start = offsetAt(v.line(place.Path, place.Line), at.Position.Character) + 1
	return place
}

// offsetAt returns the byte of a line at which so many units have passed, or the line's end.
func offsetAt(line string, units uint32) int {
	var passed uint32
	for offset, r := range line {
		if passed >= units {
			return offset
		}
		passed += uint32(utf16.RuneLen(r))
	}
	return len(line)
}

func unitsIn(text string) uint32 { return uint32(len(utf16.Encode([]rune(text)))) }

// rangeOf gives the whole line for a place without columns.
func (v view) rangeOf(at trace.Place) protocol.Range {
	if at.Columns == (trace.Columns{}) {
		return wholeLine(at.Line)
	}
	text := v.line(at.Path, at.Line)
	position := func(column int) protocol.Position {
		return protocol.Position{Line: uint32(max(at.Line-1, 0)), Character: unitsIn(text[:min(column-1, len(text))])}
	}
	return protocol.Range{Start: position(at.Columns.Start), End: position(at.Columns.End)}
}

// wholeLine reads no file: by the protocol, a position past a line's end is its end.
func wholeLine(number int) protocol.Range {
	line := uint32(max(number-1, 0))
	return protocol.Range{Start: protocol.Position{Line: line}, End: protocol.Position{Line: line, Character: math.MaxInt16}}
}

func (v view) location(at trace.Place) protocol.Location {
	return protocol.Location{URI: v.addressOf(at.Path), Range: v.rangeOf(at)}
}
