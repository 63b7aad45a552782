package quern;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Objects;

/** Runs each public method of the named classes, on an object of its own. */
public final class Tests {
  public static void main(String[] classes) throws Exception {
    int failures = 0;
    for (String name : classes) {
      Class<?> suite = Class.forName("quern." + name);
      for (Method test : suite.getDeclaredMethods()) {
        if (!Modifier.isPublic(test.getModifiers())) continue;
        try {
          test.invoke(suite.getDeclaredConstructor().newInstance());
          System.out.println("ok      " + name + "." + test.getName());
        } catch (InvocationTargetException failure) {
          failures++;
          System.out.println("FAILED  " + name + "." + test.getName() + ": " + failure.getCause());
        }
      }
    }
    System.exit(failures == 0 ? 0 : 1);
  }

  static void expect(boolean holds, Object otherwise) {
    if (!holds) throw new AssertionError(otherwise);
  }

  static void expectEqual(Object expected, Object actual) {
    expect(Objects.equals(expected, actual), "expected " + expected + ", but got " + actual);
  }

  static void expectPart(String part, String text) {
    expect(text.contains(part), "'" + part + "' is not in: " + text);
  }
}
