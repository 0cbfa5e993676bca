@F2
Feature: A description may take any form of YAML

  Scenario Outline: A file <form>
    Given the host's own directory has "invoice-audit" saved <form>
    Then the host serves "invoice-audit"

    Examples:
      | form                             |
      | with a double-quoted description |
      | with a single-quoted description |
      | with a folded description        |
      | with a literal description       |
      | with a wrapped description       |
