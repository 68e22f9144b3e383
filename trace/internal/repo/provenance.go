package repo

import (
	"crypto/sha256"
	"fmt"
	"path"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/wording"
	"github.com/tracemark/tracemark/trace/report"
)

// This file says which texts were read.

// Uncommitted returns the paths that differ from the commit that is checked out, as far as git can tell.
func (s *Scan) Uncommitted() []string {
	if s.Git == nil || !s.Commit.IsZero() {
		return nil
	}
	head, found, err := s.Git.Head()
	if err != nil || !found {
		return nil
	}
	paths, _ := s.Git.Uncommitted(s.Files, head) // State says dirty where this fails.
	return paths
}

// Digest identifies the configuration, and the paths and texts of the files that were scanned.
func (s *Scan) Digest() string {
	sum := sha256.New()
	fmt.Fprintln(sum, s.Config.Digest)
	for _, file := range s.Scanned.Files {
		text, err := s.Files.ReadPath(file.Path)
		fmt.Fprintf(sum, "%q %t %s\n", file.Path, err == nil, wording.OfText(text))
	}
	return fmt.Sprintf("sha256:%x", sum.Sum(nil))
}

// StampOf says which text an external has. It is zero if that cannot be read.
func (s *Scan) StampOf(e config.External) report.Stamp {
	texts, err := externalTexts(e.Source, s.ReadNamed, s.ListFolder)
	if err != nil {
		return report.Stamp{}
	}
	stamp := report.Stamp{Digest: digestOfTexts(e.Source, texts)}
	if s.inRevision(e.Source) {
		stamp.Commit = s.Commit.String()
		return stamp
	}
	for _, named := range texts {
		commit, isCommitted := s.commitOf(named.path)
		stamp.Commit = commit
		stamp.Dirty = stamp.Dirty || !isCommitted
	}
	return stamp
}

func digestOfTexts(source string, texts []namedText) string {
	if !isDoorstopDocument(source) {
		return wording.OfText(texts[0].text)
	}
	sum := sha256.New()
	for _, named := range texts {
		fmt.Fprintf(sum, "%q %s\n", path.Base(named.path), wording.OfText(named.text))
	}
	return fmt.Sprintf("sha256:%x", sum.Sum(nil))
}

// commitOf returns what is checked out in the git repository that holds a file, and whether that has the file as it is.
func (s *Scan) commitOf(file string) (commit string, isCommitted bool) {
	git, fromTop := s.Disk.Holding(s.OnDisk(file))
	if git == nil {
		return "", false
	}
	head, found, err := git.Head()
	if err != nil || !found {
		return "", false
	}
	return head.String(), git.IsCommitted(head, fromTop)
}
