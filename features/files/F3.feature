@F3
Feature: Frontmatter is read as people write it

  Scenario Outline: A file <form>
    Given the host's own directory has "invoice-audit" saved <form>
    Then the host serves "invoice-audit"

    Examples:
      | form                                    |
      | with a colon in its description         |
      | with a colon on a wrapped line          |
      | with a description that starts with @   |
      | with a description that starts with a ` |
      | with two bracketed hints in a value     |
      | with a repeated key                     |
