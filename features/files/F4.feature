@F4
Feature: Names and other keys may be anything

  Scenario Outline: A file <form>
    Given the host's own directory has "invoice-audit" saved <form>
    Then the host serves "invoice-audit" under the name "<name>"

    Examples:
      | form                           | name          |
      | with other keys of many shapes | invoice-audit |
      | with the name 0451             | 0451          |
      | with a name unlike its folder  | bookkeeping   |
      | with no name                   | invoice-audit |
