"""Single sign-on by OpenID Connect. Only `options` is loaded while no provider is set."""
