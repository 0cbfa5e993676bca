package catalogstub

import (
	"net"
	"net/http"
	"time"
)

// Loopback is the address of any free port that only this machine can reach.
const Loopback = "127.0.0.1:0"

// Server is a running stub.
type Server struct {
	URL  string
	http *http.Server
}

// Listen serves handler on address until Close.
func Listen(address string, handler *Handler) (*Server, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }() // it ends only through Close
	return &Server{URL: "http://" + listener.Addr().String(), http: server}, nil
}

// Close also cuts the requests that a fault holds.
func (s *Server) Close() error { return s.http.Close() }
