package product

import (
	"fmt"
	"maps"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/repo"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// This file serves the renaming of an ID.

// Scoped opens the same files again, with or without the siblings. The caller closes the result.
func (p *Product) Scoped(acrossRepos bool) (*Product, error) {
	options := p.forOneUse()
	options.AcrossRepos = acrossRepos
	return Open(p.Dir, options)
}

// Edited opens the product as it would be with some texts written and some files gone. Their paths start at the root.
// The caller closes the result.
func (p *Product) Edited(texts map[string]string, gone []string) (*Product, error) {
	options := p.forOneUse()
	options.Unsaved = map[string]string{}
	maps.Copy(options.Unsaved, p.Unsaved)
	disk := &tree.Disk{Unsaved: options.Unsaved, Gone: map[string]bool{}}
	for path, text := range texts {
		disk.Unsaved[p.Own.OnDisk(path)] = text
	}
	for _, path := range gone {
		delete(disk.Unsaved, p.Own.OnDisk(path))
		disk.Gone[p.Own.OnDisk(path)] = true
	}
	return openOrClose(disk, p.Dir, options)
}

// forOneUse returns the options of an opening that leaves no trace in a server's record and memory.
func (p *Product) forOneUse() Options {
	options := p.Options
	options.Record = nil
	options.Memory = nil
	return options
}

// refuseUnfinishedRename keeps every query from judging files of which only some are rewritten.
func refuseUnfinishedRename(folder repo.Folder) error {
	journal := folder.OnDisk(trace.RenameJournal)
	if folder.Disk.Lacks(journal) {
		return nil
	}
	text, _ := folder.Disk.ReadFile(journal) // One that is too long to read is unfinished all the same.
	command, _, _ := strings.Cut(text, "\n")
	if !strings.HasPrefix(command, "tracemark id rename ") {
		command = "the same \"tracemark id rename\" again"
	}
	return fmt.Errorf("%s: a rename was cut short, so nothing is read; to finish it, run %s",
		trace.RenameJournal, command)
}
