// Package web serves a workspace over HTTP: its site, kept up to date, and its reports as JSON.
package web

import (
	"context"
	"errors"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/server/workspace"
	"github.com/tracemark/tracemark/trace/project"
)

const (
	// longestWait is for an answer to be worked out, and longestSend for it then to be taken.
	longestWait = 2 * time.Minute
	longestSend = time.Minute
	// lastRequests is how long those in progress may take once the server is told to stop.
	lastRequests = 2 * time.Second
	// longestHeader bounds a request's address and header fields together.
	longestHeader = 64 << 10
)

// Server holds what a server is started with.
type Server struct {
	Workspace *workspace.Workspace
	Site      project.SiteQuery
	// Address is where it was told to listen. A name in it is one that requests may use.
	Address string
	// Log takes warnings, and is told when the site can no longer be built and when it can again.
	Log func(message string)
}

// Serve answers until ctx is done, and closes the listener.
//
// Implements: DSN-SERVERS
func (s Server) Serve(ctx context.Context, listener net.Listener) error {
	tcp, isTCP := listener.Addr().(*net.TCPAddr)
	exposed := !isTCP || !tcp.IP.IsLoopback()
	if exposed {
		s.Log("warning: this address is not loopback, so whoever can reach it can read the site and the reports, with no password or encryption")
	}
	pages := &liveSite{workspace: s.Workspace, query: s.Site, log: s.Log}
	pages.query.Texts = &project.Texts{}
	go pages.current(0)
	routes := http.NewServeMux()
	routes.Handle("/api/", api{s.Workspace})
	routes.Handle("/", pages)
	server := &http.Server{
		Handler:        guard{host: hostOf(s.Address), exposed: exposed, next: routes},
		ReadTimeout:    10 * time.Second,
		WriteTimeout:   longestWait + longestSend,
		IdleTimeout:    time.Minute,
		MaxHeaderBytes: longestHeader,
		// Otherwise "OPTIONS *" would pass the guard by.
		DisableGeneralOptionsHandler: true,
		ErrorLog:                     log.New(logWriter(s.Log), "", 0),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.Background(), lastRequests)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}

type logWriter func(message string)

func (w logWriter) Write(message []byte) (int, error) {
	w(string(message))
	return len(message), nil
}
