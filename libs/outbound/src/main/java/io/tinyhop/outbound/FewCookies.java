package io.tinyhop.outbound;

import org.apache.hc.client5.http.cookie.BasicCookieStore;
import org.apache.hc.client5.http.cookie.Cookie;

/** The cookies of one request and its redirects. A site cannot fill the memory with them. */
final class FewCookies extends BasicCookieStore {
  private static final long serialVersionUID = 1L;
  private static final int MOST = 50;

  @Override
  public void addCookie(Cookie cookie) {
    if (getCookies().size() < MOST) {
      super.addCookie(cookie);
    }
  }
}
