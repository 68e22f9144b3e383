package project

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/tracemark/tracemark/trace/internal/codegraph"
	syntax "github.com/tracemark/tracemark/trace/internal/source"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
)

// Code returns the code graph. It fails if a fragment is not valid.
func (p *Project) Code() (*report.Code, error) {
	g, err := p.current.code()
	if err != nil {
		return nil, err
	}
	code := g.Code
	if p.inferred {
		code.Limitations = append([]string{inferredNotice().Message}, code.Limitations...)
	}
	return &code, nil
}

func (s *snapshot) buildCode() (*codegraph.Graph, error) { return s.buildCodeWith(nil) }

// buildCodeWith does not parse again the files that parsed holds.
func (s *snapshot) buildCodeWith(parsed map[string]*syntax.Unit) (*codegraph.Graph, error) {
	var limitations []string
	for _, notice := range s.scanned.Notices() {
		if notice.Code == "file-unread" {
			limitations = append(limitations, notice.Message)
		}
	}
	var fragments []*codegraph.Fragment
	var read []string
	var missing []report.CodeGap
	for _, glob := range s.config.Fragments {
		// Other tools write fragments where git often ignores them, so even a revision gets those on disk.
		paths, err := glob.Expand(os.DirFS(s.root))
		if err != nil {
			return nil, fmt.Errorf("cannot list the fragments in %s: %w", glob, err)
		}
		if len(paths) == 0 {
			limitations = append(limitations, fmt.Sprintf("NOT READ — no fragment matches %s", glob))
			missing = append(missing, report.CodeGap{Kind: report.GapNoFragment, Name: glob.String()})
		}
		read = append(read, paths...)
	}
	slices.Sort(read)
	for _, path := range slices.Compact(read) {
		fragment, err := s.readFragment(path)
		if err != nil {
			return nil, err
		}
		fragments = append(fragments, fragment)
	}
	g, err := codegraph.Build(s.files, s.config, fragments, limitations, parsed)
	if err == nil {
		g.AddGaps(missing...)
	}
	return g, err
}

func (s *snapshot) readFragment(path string) (*codegraph.Fragment, error) {
	if !s.isInside(s.onDisk(path)) {
		return nil, fmt.Errorf("the fragment %s leads out of the root; put the file itself there", path)
	}
	text, err := tree.ReadFile(s.onDisk(path))
	if err != nil {
		return nil, fmt.Errorf("cannot read the fragment %s: %w", path, err)
	}
	return codegraph.ParseFragment(path, text)
}

// isInside reports whether a file on disk is below the root once its symlinks are followed.
func (l *location) isInside(file string) bool {
	resolved, err := filepath.EvalSymlinks(file)
	return err == nil && isBelow(l.root, resolved)
}
