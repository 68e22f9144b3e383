package web

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"html"
	"mime"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tracemark/tracemark/render"
)

//go:embed live
var live embed.FS

// patienceOfPolls keeps browsers that ask for the version from taking more than about a tenth of the server's time.
const patienceOfPolls = 10

// ServeHTTP looks names up in memory. None reaches the disk.
func (s *liveSite) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
	if content, err := live.ReadFile(name); err == nil {
		send(w, http.StatusOK, name, content)
		return
	}
	switch extension, last := path.Ext(name), s.shown.Load(); {
	case name == "live/version.txt":
		send(w, http.StatusOK, name, []byte(s.current(patienceOfPolls).version))
	case extension == ".html":
		s.current(0).sendPage(w, name)
	case last != nil && (extension == ".js" || extension == ".css" || path.Dir(name) == "images"):
		// What a page loads need not wait for a build, after which the page is loaded again.
		last.sendFile(w, name)
	default:
		s.current(0).sendDownload(w, name)
	}
}

// sendDownload gives nothing that is out of date, since a download cannot show the error.
func (e *edition) sendDownload(w http.ResponseWriter, name string) {
	if e.failure != "" {
		refuse(w, http.StatusServiceUnavailable, e.failure)
		return
	}
	e.sendFile(w, name)
}

func (e *edition) sendFile(w http.ResponseWriter, name string) {
	if f, found := e.files[name]; found {
		send(w, http.StatusOK, name, f.content)
	} else {
		refuse(w, http.StatusNotFound, "the site has no such file")
	}
}

// The markup that a served page has beyond the site's own.
const (
	barePage = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>%[1]s</title>
<link rel="icon" href="data:,">
<main class="live-bare"><h1>%[1]s</h1><p>%[2]s</p></main>
`
	failureBanner = `<aside class="live-banner" role="alert"><b>%s</b><pre tabindex="0">%s</pre></aside>` + "\n"
	refresher     = `<link rel="stylesheet" href="/live/live.css">` + "\n" + `<script defer src="/live/live.js" data-version="%s"></script>` + "\n"
)

// sendPage gives a page that refreshes itself even where the site has none, since the next save may bring it.
func (e *edition) sendPage(w http.ResponseWriter, name string) {
	f, found := e.files[name]
	status, heading := http.StatusOK, "Out of date: this is the last site that could be built."
	page := bytes.NewBuffer(slices.Clone(f.content))
	switch {
	case e.files == nil:
		status, heading = http.StatusServiceUnavailable, "The site cannot be built."
		fmt.Fprintf(page, barePage, "No site yet", "It appears here when the error below is mended.")
	case !found:
		status = http.StatusNotFound
		fmt.Fprintf(page, barePage, "No such page", `Its item or file may be gone. <a href="/">Go to the overview</a>.`)
	}
	if e.failure != "" {
		lines := strings.Split(e.failure, "\n")
		for i, line := range lines {
			lines[i] = html.EscapeString(render.Printable(line))
		}
		fmt.Fprintf(page, failureBanner, heading, strings.Join(lines, "\n"))
	}
	fmt.Fprintf(page, refresher, e.version)
	send(w, status, name, page.Bytes())
}

func send(w http.ResponseWriter, status int, name string, content []byte) {
	w.Header().Set("Content-Type", cmp.Or(mime.TypeByExtension(path.Ext(name)), "application/octet-stream"))
	w.Header().Set("Content-Length", strconv.Itoa(len(content)))
	w.WriteHeader(status)
	_, _ = w.Write(content) // Only the client could be told.
}
