package repo

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"path/filepath"

	"github.com/BurntSushi/toml"
	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"golang.org/x/mod/modfile"
)

// This file reads what a configuration names. That may lie outside the root, where no revision has it.

// inRevision reports whether a path is to be read from git rather than from disk.
func (s *Scan) inRevision(file string) bool { return !s.Commit.IsZero() && filepath.IsLocal(file) }

// ReadNamed reads a file that the configuration itself names, which may lie anywhere.
func (s *Scan) ReadNamed(file string) (string, error) {
	if s.inRevision(file) {
		return s.Files.ReadPath(file)
	}
	return s.Disk.ReadFile(s.OnDisk(file))
}

// ReadText reads a file of the root, or of a folder that the configuration names. It follows no symlink out of both.
func (s *Scan) ReadText(file string) (string, error) {
	if s.inRevision(file) {
		return s.Files.ReadPath(file)
	}
	if file == baseline.ReviewsFile {
		if err := s.CheckInside(file); err != nil {
			return "", err
		}
	}
	if tree.LeadsOut(s.OnDisk(file), s.Root, filepath.Dir(s.OnDisk(file))) {
		return "", errors.New("it is a symlink that leads out of its folder and the root")
	}
	return s.ReadNamed(file)
}

// CheckInside fails if a path from the root, which need not exist yet, lies elsewhere once its symlinks are followed.
func (f Folder) CheckInside(file string) error {
	if !tree.IsBelow(f.Root, tree.RealPath(f.OnDisk(file))) {
		return errors.New("a symlink leads it out of the root")
	}
	return nil
}

// ListFolder returns the names in a folder that the configuration names.
func (s *Scan) ListFolder(folder string) ([]string, error) {
	if !s.inRevision(folder) {
		return s.Disk.ListFolder(s.OnDisk(folder))
	}
	var names []string
	for _, file := range s.Files.Files {
		if path.Dir(file.Path) == folder {
			names = append(names, path.Base(file.Path))
		}
	}
	if names == nil {
		return nil, fs.ErrNotExist
	}
	return names, nil
}

// ReadFromTop takes a path from the top of the git repository, which may lie above the root.
func (s *Scan) ReadFromTop(path string) (string, error) {
	if s.Prefix() == "" {
		return s.Files.ReadPath(path)
	}
	head, _, err := s.Git.Head()
	if err != nil {
		return "", err
	}
	return s.Git.ReadFromTop(cmp.Or(s.Commit, head), path)
}

// Prefix returns the root's path from the top of the git repository, with a final slash, or "".
func (f Folder) Prefix() string {
	if f.Git == nil {
		return ""
	}
	return f.Git.Prefix()
}

// GoModules maps the path of each Go module to its folder.
func (s *Scan) GoModules() map[string]string {
	modules := map[string]string{}
	for _, file := range s.Files.Files {
		if path.Base(file.Path) != "go.mod" || s.Config.Skips(file.Path) {
			continue
		}
		// A go.mod that cannot be read places no package, so its tests count as not run.
		text, _ := s.Files.ReadText(file)
		if module := modfile.ModulePath([]byte(text)); module != "" {
			modules[module] = path.Dir(file.Path)
		}
	}
	return modules
}

// Crates maps the name of each Cargo package to its folder.
func (s *Scan) Crates() map[string]string {
	crates := map[string]string{}
	for _, file := range s.Files.Files {
		if path.Base(file.Path) != "Cargo.toml" || s.Config.Skips(file.Path) {
			continue
		}
		var manifest struct{ Package struct{ Name string } }
		// A manifest that cannot be read places no package.
		text, _ := s.Files.ReadText(file)
		if _, err := toml.Decode(text, &manifest); err == nil && manifest.Package.Name != "" {
			crates[manifest.Package.Name] = path.Dir(file.Path)
		}
	}
	return crates
}
