@F1
Feature: Files are read as editors save them

  Scenario Outline: A file saved <form>
    Given the host's own directory has "invoice-audit" saved <form>
    Then the host serves "invoice-audit"

    Examples:
      | form                                    |
      | with a byte-order mark                  |
      | in little-endian UTF-16                 |
      | in big-endian UTF-16                    |
      | with CRLF                               |
      | with blanks after its fences            |
      | with blank lines before the first fence |
      | with no final newline                   |
