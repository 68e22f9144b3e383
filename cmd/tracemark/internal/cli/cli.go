// Package cli is tracemark's command line: its flags, its output and its exit codes.
package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kingpin/v2"
	"golang.org/x/term"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/output"
	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/trace/parallel"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

// The exit codes.
const (
	exitDone        = 0
	exitGateFailed  = 1
	exitCannotJudge = 2
	exitFault       = 3
)

// errGateFailed is returned by a command whose report, already written, fails a gate that was asked for.
var errGateFailed = errors.New("a gate failed")

// command defines its flags on the application, and returns what to run if it is chosen.
type command func(app *kingpin.Application) (name string, run func(*session) error)

func commands() []command {
	return []command{
		initCommand, impactCommand, showCommand, checkCommand, changeCommand, riskCommand, siteCommand, exportCommand,
		newRequestCommand, acceptCommand, closeCommand, reviewCommand, nextIDCommand, renameCommand,
		serveCommand, mcpCommand, lspCommand,
	}
}

// session is what every command runs with.
type session struct {
	// dir is the folder given by -C. Relative paths in arguments start there.
	dir string
	// cache is the folder for parsed code, or "".
	cache          string
	stdout, stderr io.Writer
	// progress is nil unless a project is open and standard error is a terminal.
	progress *progress
	// collector is nil unless the process is the command's own.
	collector *collector
}

// Main is Run for a process that does nothing else, so that it may set the pace of the garbage collector.
func Main(args []string, stdout, stderr io.Writer) (code int) {
	s := &session{dir: ".", stdout: stdout, stderr: stderr, collector: startCollector()}
	return s.run(args)
}

// Run runs one command line and returns its exit code.
func Run(args []string, stdout, stderr io.Writer) (code int) {
	s := &session{dir: ".", stdout: stdout, stderr: stderr}
	return s.run(args)
}

func (s *session) run(args []string) (code int) {
	defer func() {
		if cause := recover(); cause != nil {
			s.warn(output.SaveFault(s.dir, parallel.Recovered(cause)))
			code = exitFault
		}
	}()
	err := s.dispatch(args)
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, errGateFailed):
		return exitGateFailed
	default:
		s.warn(err.Error())
		return exitCannotJudge
	}
}

// application is the whole command line.
type application struct {
	*kingpin.Application
	// dirs holds the values of -C.
	dirs    *[]string
	cached  *bool
	runners map[string]func(*session) error
}

// An argument that starts with @ is not the name of a file of arguments.
func init() { kingpin.EnableFileExpansion = false }

func newApplication() application {
	app := application{Application: kingpin.New("tracemark", about), runners: map[string]func(*session) error{}}
	app.dirs = app.Flag("directory", "Run as if started in this folder.").Short('C').PlaceHolder("PATH").Strings()
	app.cached = app.Flag("cache", "Keep parsed code in the user's cache folder, which only saves time.").
		Default("true").Bool()
	for _, define := range commands() {
		name, run := define(app.Application)
		app.runners[name] = run
	}
	app.HelpFlag.Short('h').Help("Show help; --help-long shows every command's flags.")
	app.Version(report.Version()).VersionFlag.Help("Show the version.")
	return app
}

func (s *session) dispatch(args []string) error {
	app := newApplication()
	// Parse would print help by itself and exit, so it is given only a command line that is to be run.
	parsed, err := app.ParseContext(args)
	if parsed == nil {
		return err
	}
	text, asked, helpErr := app.describe(parsed, args)
	if helpErr != nil {
		return helpErr
	}
	if asked {
		_, err := io.WriteString(s.stdout, text)
		return writeError("standard output", err)
	}
	if err == nil && parsed.SelectedCommand == nil {
		usage, err := app.usage(parsed, kingpin.DefaultUsageTemplate)
		return cmp.Or(err, errors.New("give a command\n\n"+strings.TrimSpace(usage)))
	}
	if err := refuseValuesOnSwitches(parsed, args); err != nil {
		return err
	}
	name, err := app.Parse(args)
	if err != nil {
		return app.usageError(parsed, err)
	}
	for _, dir := range *app.dirs {
		s.dir = s.path(dir)
	}
	if folder, err := os.UserCacheDir(); err == nil && *app.cached {
		s.cache = filepath.Join(folder, "tracemark")
	}
	return app.runners[name](s)
}

// path resolves a path from the command line.
func (s *session) path(typed string) string {
	if filepath.IsAbs(typed) {
		return typed
	}
	return filepath.Join(s.dir, typed)
}

// withProject opens the project for the time of one query.
func (s *session) withProject(options project.Options, query func(*project.Project) error) error {
	options.Cache = s.cache
	if options.CachesScan {
		s.collector.expectCode()
	}
	options.FilesRead = s.showProgress()
	defer s.progress.end()
	p, err := project.Open(s.dir, options)
	if err != nil {
		return err
	}
	defer p.Close()
	s.progress.now("working out the answer")
	return query(p)
}

// say is printLines on standard output, where a failure to write fails the run.
func (s *session) say(message string) error {
	s.progress.end()
	var lines bytes.Buffer
	printLines(&lines, message)
	_, err := lines.WriteTo(s.stdout)
	return writeError("standard output", err)
}

func (s *session) warn(message string) {
	s.progress.end()
	printLines(s.stderr, "tracemark: "+message)
}

// printLines writes a message that may hold scanned text.
func printLines(w io.Writer, message string) {
	for line := range strings.Lines(message) {
		fmt.Fprintln(w, render.Printable(strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "    ")))
	}
}

func isTerminal(w io.Writer) bool {
	file, isFile := w.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}
