import java.io.Closeable;
import java.io.IOException;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** What javac can write and java.base has little or none of. It is only ever listed. */
@Samples.
Values(z = false, c = '\n', s = "a\"b\u0000é", nested = { @Samples.Seen
                                                          , @Samples.Seen(1) })
class Samples<T> {
  @Retention(RetentionPolicy.RUNTIME)
  @Target({ElementType.TYPE_USE, ElementType.PARAMETER})
  @interface Seen {
    int value() default 0;
  }

  @Target({ElementType.TYPE_USE, ElementType.PARAMETER})
  @interface Unseen {}

  @interface Values {
    byte b() default - 1;

    short h() default 2;

    char c() default '\ud800';

    long j() default Long.MIN_VALUE;

    float f() default Float.MIN_VALUE;

    double d() default 1e7;

    boolean z() default true;

    String s() default "";

    Class<?> type() default int[].class;

    ElementType kind() default ElementType.FIELD;

    Seen[] nested() default {
      @Seen(3)
    };
  }

  interface Bounded<@Seen U extends @Seen Object& @Unseen Comparable<U>> extends @Seen List<U> {}

  class Größe {
    int 変数;
    int 𝒳;

    int länge(int 𝒴, final int é) {
      return 𝒴 + é + 変数 + 𝒳;
    }
  }

  static final char QUOTE = '\'';
  static final char OTHER_QUOTE = '"';
  static final boolean YES = true;
  static final String TEXT = " \t\b\f\r\n\\'\"\u0000\u007f\u0085é€😀\udc00 ";
  static final double[] DOUBLES = {Double.MIN_VALUE, 2 * Double.MIN_VALUE, Double.MAX_VALUE, -0.0,
      0.001, 9.99e-4, 9999999, 100, 2e23, Double.NaN, Double.NEGATIVE_INFINITY};

  @Seen Map<@Seen ? extends @Unseen String, Samples<T>.@Seen Größe> @Seen[] @Unseen[] field;

  <@Seen U extends @Unseen Exception> @Seen Object everywhere(@Seen Samples<T> this,
      @Seen Object value, @Unseen int[]... rest) throws @Seen IOException, U {
    @Seen List<String> local = Samples.<@Seen String>make();
    try (@Seen Closeable resource = null) {
      Supplier<Object> constructor = @Seen ArrayList<String>::<@Seen String>new;
      Function<Object, String> method = @Seen String::<@Seen String>valueOf;
      local.add(method.apply(constructor.get()) + resource);
    } catch (@Seen IllegalStateException e) {
      return new<@Seen String> @Seen StringBuilder();
    }
    return value instanceof @Seen String ? (@Seen String) value : local;
  }

  static <E> List<E> make() {
    return new ArrayList<>();
  }
}
