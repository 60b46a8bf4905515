<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>satin::Message</name>
    <message>
        <source>%1: %2</source>
        <comment>about</comment>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>layer %1: %2</source>
        <comment>about-layer</comment>
        <translation>图层 %1：%2</translation>
    </message>
    <message>
        <source>Only a CPU runtime is installed and working. It gives the same results as a GPU, more slowly.</source>
        <comment>advice-cpu-only</comment>
        <translation>目前只有 CPU 运行时可用。它的结果与 GPU 相同，只是速度较慢。</translation>
    </message>
    <message>
        <source>delete %1</source>
        <comment>advice-delete-driver</comment>
        <translation>删除 %1</translation>
    </message>
    <message>
        <source>&quot;%1&quot; cannot be used: %2. Update its driver, %3.</source>
        <comment>advice-device-unusable</comment>
        <translation>“%1”无法使用：%2。请更新它的驱动 %3。</translation>
    </message>
    <message>
        <source>%1 is broken: %2. Update or reinstall it, or %3. Satin passes over it meanwhile.</source>
        <comment>advice-driver-broken</comment>
        <translation>%1 有故障：%2。请更新或重新安装该驱动，或者%3。在此之前，Satin 会跳过它。</translation>
    </message>
    <message>
        <source>%1 points at nothing that can be loaded (%2). Reinstall that driver, or %3 if it is left over.</source>
        <comment>advice-driver-unloadable</comment>
        <translation>%1 指向的库无法载入（%2）。请重新安装该驱动；如果只是残留项，请%3。</translation>
    </message>
    <message>
        <source>The OpenCL loader is missing. Install the package ocl-icd-libopencl1.</source>
        <comment>advice-loader</comment>
        <translation>缺少 OpenCL 加载器。请安装软件包 ocl-icd-libopencl1。</translation>
    </message>
    <message>
        <source>Only a CPU runtime is installed and working. It gives the same results as a GPU, more slowly. No Intel, AMD or NVIDIA GPU was found, so there is nothing to install.</source>
        <comment>advice-no-gpu</comment>
        <translation>目前只有 CPU 运行时可用。它的结果与 GPU 相同，只是速度较慢。未发现 Intel、AMD 或 NVIDIA 的 GPU，因此无需安装其他软件。</translation>
    </message>
    <message>
        <source>You have no permission to use %1. Run `sudo usermod -aG render,video $USER`, then log in again.</source>
        <comment>advice-permission</comment>
        <translation>你没有使用 %1 的权限。请运行 `sudo usermod -aG render,video $USER`，然后重新登录。</translation>
    </message>
    <message>
        <source>Every machine can have an OpenCL device: the package pocl-opencl-icd makes one of the CPU.</source>
        <comment>advice-pocl</comment>
        <translation>任何电脑都可以有 OpenCL 设备：安装软件包 pocl-opencl-icd 后，CPU 就能作为设备使用。</translation>
    </message>
    <message>
        <source>take it out of %1</source>
        <comment>advice-unset-driver</comment>
        <translation>将其从 %1 中移除</translation>
    </message>
    <message>
        <source>Satin&apos;s worker cannot run: %1. Reinstall Satin.</source>
        <comment>advice-worker</comment>
        <translation>Satin 的工作进程无法运行：%1。请重新安装 Satin。</translation>
    </message>
    <message>
        <source>%1 holds no transparency, so the picture was flattened onto white</source>
        <comment>alpha-flattened</comment>
        <translation>%1 不支持透明，图像拼合到白色背景上</translation>
    </message>
    <message>
        <source>How much of the effect is mixed in. Less leaves some natural texture.</source>
        <comment>amount-explanation</comment>
        <translation>效果混入的比例。调低可保留一些自然的纹理。</translation>
    </message>
    <message>
        <source>Amount</source>
        <comment>amount-label</comment>
        <translation>数量</translation>
    </message>
    <message>
        <source>the amount</source>
        <comment>amount-noun</comment>
        <translation>数量</translation>
    </message>
    <message>
        <source>there is not enough memory</source>
        <comment>batch-memory</comment>
        <translation>内存不足</translation>
    </message>
    <message>
        <source>the EXIF data of a BigTIFF cannot be read, and was left out</source>
        <comment>bigtiff-exif-not-read</comment>
        <translation>BigTIFF 的 EXIF 数据无法读取，已忽略</translation>
    </message>
    <message>
        <source>Satin writes no EXIF data into a TIFF of over 4 GB, so it was left out</source>
        <comment>bigtiff-exif-not-written</comment>
        <translation>超过 4 GB 的 TIFF 不写入 EXIF 数据，因此未予保留</translation>
    </message>
    <message>
        <source>it is a BMP with %1 bits a pixel and compression %2, which Satin does not read</source>
        <comment>bmp-unsupported</comment>
        <translation>这是每像素 %1 位、压缩方式为 %2 的 BMP，Satin 无法读取</translation>
    </message>
    <message>
        <source>borrowed pixels need aligned samples and a stride of a row or more</source>
        <comment>borrowed-pixels-misaligned</comment>
        <translation>借用的像素必须对齐，且行跨度不能小于一行</translation>
    </message>
    <message>
        <source>the buffer to adopt is of another context than the queue</source>
        <comment>buffer-foreign</comment>
        <translation>要接管的缓冲区与队列不属于同一个上下文</translation>
    </message>
    <message>
        <source>could not %1</source>
        <comment>cannot-act</comment>
        <translation>无法执行操作：%1</translation>
    </message>
    <message>
        <source>could not allocate a buffer</source>
        <comment>cannot-allocate-buffer</comment>
        <translation>无法分配缓冲区</translation>
    </message>
    <message>
        <source>could not build a kernel: %1</source>
        <comment>cannot-build-kernel</comment>
        <translation>无法编译内核：%1</translation>
    </message>
    <message>
        <source>could not copy pixels on the device</source>
        <comment>cannot-copy-on-device</comment>
        <translation>无法在设备上复制像素</translation>
    </message>
    <message>
        <source>could not copy pixels</source>
        <comment>cannot-copy-pixels</comment>
        <translation>无法复制像素</translation>
    </message>
    <message>
        <source>could not create a context</source>
        <comment>cannot-create-context</comment>
        <translation>无法创建上下文</translation>
    </message>
    <message>
        <source>could not create the kernel %1</source>
        <comment>cannot-create-kernel</comment>
        <translation>无法创建内核 %1</translation>
    </message>
    <message>
        <source>could not create a program</source>
        <comment>cannot-create-program</comment>
        <translation>无法创建程序</translation>
    </message>
    <message>
        <source>could not create a queue</source>
        <comment>cannot-create-queue</comment>
        <translation>无法创建队列</translation>
    </message>
    <message>
        <source>could not fetch pixels from the device</source>
        <comment>cannot-download</comment>
        <translation>无法从设备取回像素</translation>
    </message>
    <message>
        <source>could not fill a buffer</source>
        <comment>cannot-fill-buffer</comment>
        <translation>无法填充缓冲区</translation>
    </message>
    <message>
        <source>could not wait for the device</source>
        <comment>cannot-finish</comment>
        <translation>等待设备时出错</translation>
    </message>
    <message>
        <source>could not send commands to the device</source>
        <comment>cannot-flush</comment>
        <translation>无法向设备发送命令</translation>
    </message>
    <message>
        <source>could not list the devices</source>
        <comment>cannot-list-devices</comment>
        <translation>无法列出设备</translation>
    </message>
    <message>
        <source>could not list the platforms</source>
        <comment>cannot-list-platforms</comment>
        <translation>无法列出平台</translation>
    </message>
    <message>
        <source>could not order two commands</source>
        <comment>cannot-order-commands</comment>
        <translation>无法安排两条命令的先后顺序</translation>
    </message>
    <message>
        <source>could not pin host memory</source>
        <comment>cannot-pin-memory</comment>
        <translation>无法锁定主机内存</translation>
    </message>
    <message>
        <source>could not query the driver</source>
        <comment>cannot-query-driver</comment>
        <translation>无法查询驱动</translation>
    </message>
    <message>
        <source>could not query a kernel</source>
        <comment>cannot-query-kernel</comment>
        <translation>无法查询内核</translation>
    </message>
    <message>
        <source>could not read a buffer</source>
        <comment>cannot-read-buffer</comment>
        <translation>无法读取缓冲区</translation>
    </message>
    <message>
        <source>could not read a kernel&apos;s time</source>
        <comment>cannot-read-time</comment>
        <translation>无法读取内核的耗时</translation>
    </message>
    <message>
        <source>could not run a kernel</source>
        <comment>cannot-run-kernel</comment>
        <translation>无法运行内核</translation>
    </message>
    <message>
        <source>could not run the kernel %1</source>
        <comment>cannot-run-named-kernel</comment>
        <translation>无法运行内核 %1</translation>
    </message>
    <message>
        <source>could not set a kernel&apos;s argument</source>
        <comment>cannot-set-argument</comment>
        <translation>无法设置内核的参数</translation>
    </message>
    <message>
        <source>could not unmap a buffer</source>
        <comment>cannot-unmap-buffer</comment>
        <translation>无法解除缓冲区的映射</translation>
    </message>
    <message>
        <source>could not send pixels to the device</source>
        <comment>cannot-upload</comment>
        <translation>无法把像素传给设备</translation>
    </message>
    <message>
        <source>could not write a buffer</source>
        <comment>cannot-write-buffer</comment>
        <translation>无法写入缓冲区</translation>
    </message>
    <message>
        <source>CIE colour was converted to sRGB</source>
        <comment>cie-converted</comment>
        <translation>已将 CIE 颜色转换为 sRGB</translation>
    </message>
    <message>
        <source>the driver&apos;s compiler refused the kernel</source>
        <comment>cl-build-program-failure</comment>
        <translation>驱动的编译器拒绝了内核</translation>
    </message>
    <message>
        <source>the kernel did not compile</source>
        <comment>cl-compile-program-failure</comment>
        <translation>内核编译失败</translation>
    </message>
    <message>
        <source>the driver has no compiler</source>
        <comment>cl-compiler-not-available</comment>
        <translation>驱动没有编译器</translation>
    </message>
    <message>
        <source>the device is switched off or taken by another program</source>
        <comment>cl-device-not-available</comment>
        <translation>设备已关闭，或被其他程序占用</translation>
    </message>
    <message>
        <source>no device of the wanted kind was found</source>
        <comment>cl-device-not-found</comment>
        <translation>没有找到所需类型的设备</translation>
    </message>
    <message>
        <source>the device could not be divided</source>
        <comment>cl-device-partition-failed</comment>
        <translation>无法划分设备</translation>
    </message>
    <message>
        <source>an earlier command failed</source>
        <comment>cl-exec-status-error-for-events-in-wait-list</comment>
        <translation>之前的命令已失败</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <comment>cl-failure</comment>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>the images have different formats</source>
        <comment>cl-image-format-mismatch</comment>
        <translation>图像的格式不一致</translation>
    </message>
    <message>
        <source>the device lacks this image format</source>
        <comment>cl-image-format-not-supported</comment>
        <translation>设备不支持此图像格式</translation>
    </message>
    <message>
        <source>the kernel has no such parameter</source>
        <comment>cl-invalid-arg-index</comment>
        <translation>内核没有这个参数</translation>
    </message>
    <message>
        <source>an argument has the wrong size</source>
        <comment>cl-invalid-arg-size</comment>
        <translation>某个参数的大小不对</translation>
    </message>
    <message>
        <source>the kernel refused an argument</source>
        <comment>cl-invalid-arg-value</comment>
        <translation>内核拒绝了某个参数</translation>
    </message>
    <message>
        <source>the driver refused a compiled kernel</source>
        <comment>cl-invalid-binary</comment>
        <translation>驱动拒绝了已编译的内核</translation>
    </message>
    <message>
        <source>the buffer is larger than the device allows</source>
        <comment>cl-invalid-buffer-size</comment>
        <translation>缓冲区超出了设备允许的大小</translation>
    </message>
    <message>
        <source>the compiler refused its options</source>
        <comment>cl-invalid-build-options</comment>
        <translation>编译器不接受这些选项</translation>
    </message>
    <message>
        <source>the queue is not valid, or the device was lost</source>
        <comment>cl-invalid-command-queue</comment>
        <translation>队列无效，或设备已丢失</translation>
    </message>
    <message>
        <source>the compiler refused its options</source>
        <comment>cl-invalid-compiler-options</comment>
        <translation>编译器不接受这些选项</translation>
    </message>
    <message>
        <source>the context is not valid, or was lost</source>
        <comment>cl-invalid-context</comment>
        <translation>上下文无效或已丢失</translation>
    </message>
    <message>
        <source>the device is not valid, or was lost</source>
        <comment>cl-invalid-device</comment>
        <translation>设备无效或已丢失</translation>
    </message>
    <message>
        <source>the device cannot be divided so</source>
        <comment>cl-invalid-device-partition-count</comment>
        <translation>设备不能这样划分</translation>
    </message>
    <message>
        <source>the kind of device is not valid</source>
        <comment>cl-invalid-device-type</comment>
        <translation>设备类型无效</translation>
    </message>
    <message>
        <source>the event is not valid</source>
        <comment>cl-invalid-event</comment>
        <translation>事件无效</translation>
    </message>
    <message>
        <source>the list of events is not valid</source>
        <comment>cl-invalid-event-wait-list</comment>
        <translation>事件列表无效</translation>
    </message>
    <message>
        <source>the OpenGL object is not valid</source>
        <comment>cl-invalid-gl-object</comment>
        <translation>OpenGL 对象无效</translation>
    </message>
    <message>
        <source>the launch&apos;s offset is not valid</source>
        <comment>cl-invalid-global-offset</comment>
        <translation>启动内核时的偏移量无效</translation>
    </message>
    <message>
        <source>the launch is empty or too large</source>
        <comment>cl-invalid-global-work-size</comment>
        <translation>启动内核时的工作量为空或过大</translation>
    </message>
    <message>
        <source>the host memory is not valid</source>
        <comment>cl-invalid-host-ptr</comment>
        <translation>主机内存无效</translation>
    </message>
    <message>
        <source>the image&apos;s description is not valid</source>
        <comment>cl-invalid-image-descriptor</comment>
        <translation>图像的描述无效</translation>
    </message>
    <message>
        <source>the image format is not valid</source>
        <comment>cl-invalid-image-format-descriptor</comment>
        <translation>图像格式无效</translation>
    </message>
    <message>
        <source>the device lacks images of this size</source>
        <comment>cl-invalid-image-size</comment>
        <translation>设备不支持此尺寸的图像</translation>
    </message>
    <message>
        <source>the kernel is not valid</source>
        <comment>cl-invalid-kernel</comment>
        <translation>内核无效</translation>
    </message>
    <message>
        <source>an argument is missing</source>
        <comment>cl-invalid-kernel-args</comment>
        <translation>缺少某个参数</translation>
    </message>
    <message>
        <source>the kernel differs between devices</source>
        <comment>cl-invalid-kernel-definition</comment>
        <translation>内核在各设备上的定义不一致</translation>
    </message>
    <message>
        <source>the program has no such kernel</source>
        <comment>cl-invalid-kernel-name</comment>
        <translation>程序中没有这个内核</translation>
    </message>
    <message>
        <source>the linker refused its options</source>
        <comment>cl-invalid-linker-options</comment>
        <translation>链接器不接受这些选项</translation>
    </message>
    <message>
        <source>the buffer is not valid</source>
        <comment>cl-invalid-mem-object</comment>
        <translation>缓冲区无效</translation>
    </message>
    <message>
        <source>the mipmap level is not valid</source>
        <comment>cl-invalid-mip-level</comment>
        <translation>mipmap 级别无效</translation>
    </message>
    <message>
        <source>the driver does not allow this now</source>
        <comment>cl-invalid-operation</comment>
        <translation>驱动目前不允许此操作</translation>
    </message>
    <message>
        <source>the platform is missing or not valid</source>
        <comment>cl-invalid-platform</comment>
        <translation>平台不存在或无效</translation>
    </message>
    <message>
        <source>the program is not valid</source>
        <comment>cl-invalid-program</comment>
        <translation>程序无效</translation>
    </message>
    <message>
        <source>the program has not been built</source>
        <comment>cl-invalid-program-executable</comment>
        <translation>程序尚未编译</translation>
    </message>
    <message>
        <source>the driver refused a property</source>
        <comment>cl-invalid-property</comment>
        <translation>驱动拒绝了某个属性</translation>
    </message>
    <message>
        <source>the device lacks this kind of queue</source>
        <comment>cl-invalid-queue-properties</comment>
        <translation>设备不支持这种队列</translation>
    </message>
    <message>
        <source>the sampler is not valid</source>
        <comment>cl-invalid-sampler</comment>
        <translation>采样器无效</translation>
    </message>
    <message>
        <source>the driver refused a value</source>
        <comment>cl-invalid-value</comment>
        <translation>驱动拒绝了某个值</translation>
    </message>
    <message>
        <source>the number of dimensions is not valid</source>
        <comment>cl-invalid-work-dimension</comment>
        <translation>维数无效</translation>
    </message>
    <message>
        <source>the device refused the work-group size</source>
        <comment>cl-invalid-work-group-size</comment>
        <translation>设备不接受此工作组大小</translation>
    </message>
    <message>
        <source>the work-group is too long in one dimension</source>
        <comment>cl-invalid-work-item-size</comment>
        <translation>工作组在某个维度上过长</translation>
    </message>
    <message>
        <source>the kernel&apos;s parameters are not described</source>
        <comment>cl-kernel-arg-info-not-available</comment>
        <translation>没有内核参数的描述信息</translation>
    </message>
    <message>
        <source>the kernel did not link</source>
        <comment>cl-link-program-failure</comment>
        <translation>内核链接失败</translation>
    </message>
    <message>
        <source>the driver has no linker</source>
        <comment>cl-linker-not-available</comment>
        <translation>驱动没有链接器</translation>
    </message>
    <message>
        <source>the buffer could not be mapped</source>
        <comment>cl-map-failure</comment>
        <translation>无法映射缓冲区</translation>
    </message>
    <message>
        <source>a copy overlaps itself</source>
        <comment>cl-mem-copy-overlap</comment>
        <translation>复制的来源与目标重叠</translation>
    </message>
    <message>
        <source>the device is out of memory</source>
        <comment>cl-mem-object-allocation-failure</comment>
        <translation>设备内存不足</translation>
    </message>
    <message>
        <source>a part of a buffer is not aligned</source>
        <comment>cl-misaligned-sub-buffer-offset</comment>
        <translation>子缓冲区没有对齐</translation>
    </message>
    <message>
        <source>the driver could not get memory from the system</source>
        <comment>cl-out-of-host-memory</comment>
        <translation>驱动无法从系统获得内存</translation>
    </message>
    <message>
        <source>the device ran out of resources, or was reset</source>
        <comment>cl-out-of-resources</comment>
        <translation>设备资源耗尽，或已被重置</translation>
    </message>
    <message>
        <source>no OpenCL driver offers a platform</source>
        <comment>cl-platform-not-found-khr</comment>
        <translation>没有任何 OpenCL 驱动提供平台</translation>
    </message>
    <message>
        <source>the command was not timed</source>
        <comment>cl-profiling-info-not-available</comment>
        <translation>该命令没有计时</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <comment>cl-status</comment>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>a failure that OpenCL 1.2 has no name for (the driver&apos;s own code %1)</source>
        <comment>cl-status-unknown</comment>
        <translation>OpenCL 1.2 中未定义的错误（驱动自己的代码 %1）</translation>
    </message>
    <message>
        <source>CMYK was converted to sRGB through the file&apos;s profile</source>
        <comment>cmyk-converted</comment>
        <translation>已按文件的色彩配置文件将 CMYK 转换为 sRGB</translation>
    </message>
    <message>
        <source>CMYK was converted to sRGB through a generic profile, as the file has none</source>
        <comment>cmyk-converted-generic</comment>
        <translation>文件没有色彩配置文件，已按通用配置文件将 CMYK 转换为 sRGB</translation>
    </message>
    <message>
        <source>only images of one size and format can be compared</source>
        <comment>comparison-unalike</comment>
        <translation>只能比较尺寸和格式都相同的图像</translation>
    </message>
    <message>
        <source>%1; continuing on &quot;%2&quot;</source>
        <comment>continuing-on-device</comment>
        <translation>%1；改由“%2”继续</translation>
    </message>
    <message>
        <source>%1; continuing without it</source>
        <comment>continuing-without-device</comment>
        <translation>%1；改由其余设备继续</translation>
    </message>
    <message>
        <source>%1; continuing without OpenCL, on the built-in engine</source>
        <comment>continuing-without-opencl</comment>
        <translation>%1；不再使用 OpenCL，改由内置引擎继续</translation>
    </message>
    <message>
        <source>a checksum is wrong</source>
        <comment>damage-checksum</comment>
        <translation>校验和有误</translation>
    </message>
    <message>
        <source>it ends too soon</source>
        <comment>damage-cut-short</comment>
        <translation>数据提前结束</translation>
    </message>
    <message>
        <source>something else stands where a number should</source>
        <comment>damage-not-a-number</comment>
        <translation>应为数字的位置出现了其他内容</translation>
    </message>
    <message>
        <source>a pixel names a colour that the palette lacks</source>
        <comment>damage-palette</comment>
        <translation>有像素引用了调色板中没有的颜色</translation>
    </message>
    <message>
        <source>its maximum value is not from 1 to 65,535</source>
        <comment>damage-pnm-maximum</comment>
        <translation>最大值不在 1 到 65535 之间</translation>
    </message>
    <message>
        <source>a run passes the end of its row</source>
        <comment>damage-run-too-long</comment>
        <translation>有一段压缩数据超出了行尾</translation>
    </message>
    <message>
        <source>a sample is above the stated maximum</source>
        <comment>damage-sample-too-large</comment>
        <translation>有数值超过了声明的最大值</translation>
    </message>
    <message>
        <source>its pixels are not of the stated size</source>
        <comment>damage-wrong-size</comment>
        <translation>像素与声明的尺寸不符</translation>
    </message>
    <message>
        <source>%1 holds 12 bits a sample, so 16 were reduced to 12</source>
        <comment>depth-reduced-to-12</comment>
        <translation>%1 每通道只有 12 位，位深由 16 位降为 12 位</translation>
    </message>
    <message>
        <source>%1 holds 8 bits a sample, so 16 were reduced to 8</source>
        <comment>depth-reduced-to-8</comment>
        <translation>%1 每通道只有 8 位，位深由 16 位降为 8 位</translation>
    </message>
    <message>
        <source>the depth must be 8 or 16, not &quot;%1&quot;</source>
        <comment>depth-value</comment>
        <translation>位深必须是 8 或 16，而不是“%1”</translation>
    </message>
    <message>
        <source>%1: the detail layer needs 16 exact bits; use PNG or TIFF</source>
        <comment>detail-format</comment>
        <translation>%1：细节层需要无损的 16 位；请使用 PNG 或 TIFF</translation>
    </message>
    <message>
        <source>%1 changes the result, so the detail layer will not restore the original exactly; use PNG or TIFF</source>
        <comment>detail-of-lossy-result</comment>
        <translation>%1 会改变结果，因此细节层无法精确还原原图；请使用 PNG 或 TIFF</translation>
    </message>
    <message>
        <source>it is big-endian</source>
        <comment>device-big-endian</comment>
        <translation>它采用大端字节序</translation>
    </message>
    <message>
        <source>the device &quot;%1&quot; failed: %2</source>
        <comment>device-failed</comment>
        <translation>设备“%1”出错：%2</translation>
    </message>
    <message>
        <source>it is no longer there</source>
        <comment>device-gone</comment>
        <translation>它已不存在</translation>
    </message>
    <message>
        <source>the device has too little memory for even one window</source>
        <comment>device-memory-too-small</comment>
        <translation>设备内存太小，连一个像素的邻域都容纳不下</translation>
    </message>
    <message>
        <source>its driver has no compiler</source>
        <comment>device-no-compiler</comment>
        <translation>它的驱动没有编译器</translation>
    </message>
    <message>
        <source>it has no 64-bit integers</source>
        <comment>device-no-int64</comment>
        <translation>它不支持 64 位整数</translation>
    </message>
    <message>
        <source>the device &quot;%1&quot; is set aside: %2 (%3)</source>
        <comment>device-set-aside</comment>
        <translation>设备“%1”已暂停使用：%2；%3</translation>
    </message>
    <message>
        <source>it has only %1, and Satin needs OpenCL 1.2</source>
        <comment>device-too-old</comment>
        <translation>它只支持 %1，而 Satin 需要 OpenCL 1.2</translation>
    </message>
    <message>
        <source>there is no working OpenCL device of the type %1 (%2)</source>
        <comment>device-type-missing</comment>
        <translation>没有可用的 %1 类型 OpenCL 设备（%2）</translation>
    </message>
    <message>
        <source>its driver reports it as unavailable</source>
        <comment>device-unavailable</comment>
        <translation>驱动报告它不可用</translation>
    </message>
    <message>
        <source>no device matches &quot;%1&quot; (%2)</source>
        <comment>device-unknown</comment>
        <translation>没有与“%1”匹配的设备（%2）</translation>
    </message>
    <message>
        <source>its driver no longer lists it</source>
        <comment>device-unlisted</comment>
        <translation>驱动不再列出它</translation>
    </message>
    <message>
        <source>the device &quot;%1&quot; cannot be used: %2</source>
        <comment>device-unusable</comment>
        <translation>设备“%1”无法使用：%2</translation>
    </message>
    <message>
        <source>no OpenCL device started</source>
        <comment>devices-none-started</comment>
        <translation>没有任何 OpenCL 设备成功启动</translation>
    </message>
    <message>
        <source>the driver gave an answer that does not fit the request while %1</source>
        <comment>driver-confused</comment>
        <translation>驱动在%1时给出了与请求不符的应答</translation>
    </message>
    <message>
        <source>the driver crashed (%1) while %2</source>
        <comment>driver-crashed</comment>
        <translation>驱动在%2时崩溃（%1）</translation>
    </message>
    <message>
        <source>it is the same library as %1</source>
        <comment>driver-duplicate</comment>
        <translation>它与 %1 是同一个库</translation>
    </message>
    <message>
        <source>the file is empty or cannot be read</source>
        <comment>driver-entry-empty</comment>
        <translation>文件是空的或无法读取</translation>
    </message>
    <message>
        <source>the driver ended its process (status %1) while %2</source>
        <comment>driver-exited</comment>
        <translation>驱动在%2时退出了进程（状态码 %1）</translation>
    </message>
    <message>
        <source>the driver hung for %1 s while %2</source>
        <comment>driver-hung</comment>
        <translation>驱动在%2时卡住了 %1 秒</translation>
    </message>
    <message>
        <source>the driver was killed while %1</source>
        <comment>driver-killed</comment>
        <translation>驱动在%1时被终止</translation>
    </message>
    <message>
        <source>it finds no device</source>
        <comment>driver-no-devices</comment>
        <translation>没有找到设备</translation>
    </message>
    <message>
        <source>the OpenCL driver %1 is set aside: %2 (%3)</source>
        <comment>driver-set-aside</comment>
        <translation>OpenCL 驱动 %1 已暂停使用：%2；%3</translation>
    </message>
    <message>
        <source>the driver was shut down while %1</source>
        <comment>driver-shut-down</comment>
        <translation>驱动在%1时被关闭</translation>
    </message>
    <message>
        <source>the driver returned histograms of the wrong size</source>
        <comment>driver-wrong-histograms</comment>
        <translation>驱动返回的直方图大小不对</translation>
    </message>
    <message>
        <source>the XMP data beyond its first 64 KB was left out</source>
        <comment>extended-xmp-left-out</comment>
        <translation>XMP 数据中超出前 64 KB 的部分已忽略</translation>
    </message>
    <message>
        <source>the output needs an extension to pick its format; use one of %1</source>
        <comment>extension-missing</comment>
        <translation>输出文件需要扩展名来确定格式；请使用以下之一：%1</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a format that Satin writes; use one of %2</source>
        <comment>extension-not-written</comment>
        <translation>Satin 无法写入“%1”格式；请使用以下之一：%2</translation>
    </message>
    <message>
        <source>channels beyond colour and alpha were left out</source>
        <comment>extra-channels-left-out</comment>
        <translation>已忽略颜色和透明度以外的通道</translation>
    </message>
    <message>
        <source>at an earlier start, %1</source>
        <comment>failed-earlier</comment>
        <translation>之前启动时，%1</translation>
    </message>
    <message>
        <source>the file is damaged or cut short</source>
        <comment>file-damaged</comment>
        <translation>文件已损坏或不完整</translation>
    </message>
    <message>
        <source>the file is damaged or cut short (%1)</source>
        <comment>file-damaged-because</comment>
        <translation>文件已损坏或不完整（%1）</translation>
    </message>
    <message>
        <source>the file is empty</source>
        <comment>file-empty</comment>
        <translation>文件是空的</translation>
    </message>
    <message>
        <source>the file has flaws, so check the picture</source>
        <comment>file-flawed</comment>
        <translation>文件有缺陷，请检查画面</translation>
    </message>
    <message>
        <source>the file has flaws, so check the picture (%1)</source>
        <comment>file-flawed-because</comment>
        <translation>文件有缺陷，请检查画面（%1）</translation>
    </message>
    <message>
        <source>it is %1, which Satin does not read; export it as PNG or TIFF first</source>
        <comment>file-foreign</comment>
        <translation>这是 %1，Satin 无法读取；请先将其导出为 PNG 或 TIFF</translation>
    </message>
    <message>
        <source>it is a terminal or a device, not a file or a pipe</source>
        <comment>file-is-device</comment>
        <translation>这是终端或设备，不是文件或管道</translation>
    </message>
    <message>
        <source>cannot be read: %1</source>
        <comment>file-unreadable</comment>
        <translation>无法读取：%1</translation>
    </message>
    <message>
        <source>only the first frame was read</source>
        <comment>first-frame-only</comment>
        <translation>只读取了第一帧</translation>
    </message>
    <message>
        <source>only the first of %1 frames was read</source>
        <comment>first-of-frames</comment>
        <translation>共 %1 帧，只读取了第一帧</translation>
    </message>
    <message>
        <source>only the first of %1 images was read</source>
        <comment>first-of-images</comment>
        <translation>共 %1 张图像，只读取了第一张</translation>
    </message>
    <message>
        <source>only the first of %1 pages was read</source>
        <comment>first-of-pages</comment>
        <translation>共 %1 页，只读取了第一页</translation>
    </message>
    <message>
        <source>the folder holds no images</source>
        <comment>folder-no-images</comment>
        <translation>文件夹中没有图像</translation>
    </message>
    <message>
        <source>%1 (folders inside it were not searched)</source>
        <comment>folder-not-searched</comment>
        <translation>%1（未搜索其中的子文件夹）</translation>
    </message>
    <message>
        <source>the folder cannot be read: %1</source>
        <comment>folder-unreadable</comment>
        <translation>无法读取该文件夹：%1</translation>
    </message>
    <message>
        <source>%1 holds no grey profile, so the picture was converted to sRGB</source>
        <comment>grey-profile-converted</comment>
        <translation>%1 不支持灰度配置文件，图像转换为 sRGB</translation>
    </message>
    <message>
        <source>%1 holds no grey profile, so the sRGB one was dropped</source>
        <comment>grey-profile-dropped</comment>
        <translation>%1 不支持灰度配置文件，sRGB 配置文件不予保留</translation>
    </message>
    <message>
        <source>it uses something that libheif cannot decode (%1)</source>
        <comment>heif-unsupported</comment>
        <translation>它用到了 libheif 无法解码的特性（%1）</translation>
    </message>
    <message>
        <source>`satin-cli devices` lists them</source>
        <comment>hint-devices-lists</comment>
        <translation>运行 `satin-cli devices` 可列出设备</translation>
    </message>
    <message>
        <source>`satin-cli doctor` tries it again</source>
        <comment>hint-doctor-retries</comment>
        <translation>运行 `satin-cli doctor` 可重试</translation>
    </message>
    <message>
        <source>`satin-cli doctor` says why</source>
        <comment>hint-doctor-says-why</comment>
        <translation>运行 `satin-cli doctor` 可查看原因</translation>
    </message>
    <message>
        <source>the image is %1 x %2 pixels, so it is empty</source>
        <comment>image-empty</comment>
        <translation>图像为 %1 × %2 像素，没有内容</translation>
    </message>
    <message>
        <source>the memory is smaller than its image</source>
        <comment>image-memory-too-small</comment>
        <translation>内存小于图像所需的大小</translation>
    </message>
    <message>
        <source>the image does not lie inside its buffer in whole, aligned rows</source>
        <comment>image-outside-buffer</comment>
        <translation>图像的各行必须完整、对齐地位于缓冲区之内</translation>
    </message>
    <message>
        <source>the image is %1 x %2 pixels; the limit is 1,000 megapixels and 100,000 pixels a side</source>
        <comment>image-too-large</comment>
        <translation>图像过大（%1 × %2 像素）；上限为 10 亿像素，且每边不超过 10 万像素</translation>
    </message>
    <message>
        <source>the images must have one size and format</source>
        <comment>images-unalike</comment>
        <translation>图像的尺寸和格式必须相同</translation>
    </message>
    <message>
        <source>its channels are of a kind that Satin does not read</source>
        <comment>jpeg-channels-unsupported</comment>
        <translation>Satin 无法读取这种类型的通道</translation>
    </message>
    <message>
        <source>JPEG holds 64 KB of %1 data, so its largest entries were left out</source>
        <comment>jpeg-metadata-shortened</comment>
        <translation>JPEG 只能容纳 64 KB 的 %1 数据，最大的几项未予保留</translation>
    </message>
    <message>
        <source>the colour profile is larger than the 16 MB that JPEG holds</source>
        <comment>jpeg-profile-too-large</comment>
        <translation>色彩配置文件超过了 JPEG 能容纳的 16 MB</translation>
    </message>
    <message>
        <source>it is a lossless or 12-bit JPEG, which Satin does not read</source>
        <comment>jpeg-unsupported</comment>
        <translation>这是无损或 12 位的 JPEG，Satin 无法读取</translation>
    </message>
    <message>
        <source>it is a CMYK JPEG XL, which Satin does not read</source>
        <comment>jxl-cmyk</comment>
        <translation>这是 CMYK 模式的 JPEG XL，Satin 无法读取</translation>
    </message>
    <message>
        <source>libjxl decodes this file to sRGB, not to its own colour profile</source>
        <comment>jxl-decoded-to-srgb</comment>
        <translation>libjxl 将此文件解码为 sRGB，而不是它自己的色彩配置文件</translation>
    </message>
    <message>
        <source>libjxl refused it (error %1)</source>
        <comment>jxl-refused</comment>
        <translation>libjxl 拒绝编码（错误 %1）</translation>
    </message>
    <message>
        <source>the kernel %1 needs work-groups of %2, but the device allows it %3</source>
        <comment>kernel-group-too-large</comment>
        <translation>内核 %1 需要大小为 %2 的工作组，但设备只允许 %3</translation>
    </message>
    <message>
        <source>the kernel %1 has %2 parameters, but its host code has %3</source>
        <comment>kernel-parameter-count</comment>
        <translation>内核 %1 有 %2 个参数，而主机代码中有 %3 个</translation>
    </message>
    <message>
        <source>a GIMP document</source>
        <comment>kind-gimp</comment>
        <translation>GIMP 文档</translation>
    </message>
    <message>
        <source>an OpenEXR image</source>
        <comment>kind-openexr</comment>
        <translation>OpenEXR 图像</translation>
    </message>
    <message>
        <source>a PDF document</source>
        <comment>kind-pdf</comment>
        <translation>PDF 文档</translation>
    </message>
    <message>
        <source>a Photoshop document</source>
        <comment>kind-photoshop</comment>
        <translation>Photoshop 文档</translation>
    </message>
    <message>
        <source>an SVG drawing</source>
        <comment>kind-svg</comment>
        <translation>SVG 图形</translation>
    </message>
    <message>
        <source>there is no room for layer %1: an edit holds %2 layers at most</source>
        <comment>layers-too-many</comment>
        <translation>无法添加第 %1 个图层：最多只能有 %2 个图层</translation>
    </message>
    <message>
        <source>the line must lie inside the image</source>
        <comment>line-outside</comment>
        <translation>线段必须位于图像之内</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <comment>list</comment>
        <translation>%1、%2</translation>
    </message>
    <message>
        <source>%1 and %2</source>
        <comment>list-and</comment>
        <translation>%1 和 %2</translation>
    </message>
    <message>
        <source>%1; %2</source>
        <comment>list-clauses</comment>
        <translation>%1；%2</translation>
    </message>
    <message>
        <source>%1 or %2</source>
        <comment>list-or</comment>
        <translation>%1 或 %2</translation>
    </message>
    <message>
        <source>the OpenCL loader (libOpenCL.so.1) is not installed</source>
        <comment>loader-missing</comment>
        <translation>未安装 OpenCL 加载器（libOpenCL.so.1）</translation>
    </message>
    <message>
        <source>the camera maker&apos;s own notes were left out, as they hold an unblurred preview</source>
        <comment>maker-notes-left-out</comment>
        <translation>相机厂商注释中含有未模糊的预览图，因此已忽略</translation>
    </message>
    <message>
        <source>%1: this format would change the mask; use PNG or TIFF</source>
        <comment>mask-format</comment>
        <translation>%1：这种格式会改变蒙版；请使用 PNG 或 TIFF</translation>
    </message>
    <message>
        <source>the mask must be 16-bit grey, and cover the region</source>
        <comment>mask-misplaced</comment>
        <translation>蒙版必须是 16 位灰度，并覆盖整个区域</translation>
    </message>
    <message>
        <source>the mask must be a grey image without alpha</source>
        <comment>mask-not-grey</comment>
        <translation>蒙版必须是不带透明度的灰度图像</translation>
    </message>
    <message>
        <source>the mask %1 is named but has not been read</source>
        <comment>mask-not-read</comment>
        <translation>已指定蒙版 %1，但尚未读取</translation>
    </message>
    <message>
        <source>the mask is %1 x %2 pixels but the image is %3 x %4; they must be the same size</source>
        <comment>mask-size</comment>
        <translation>蒙版为 %1 × %2 像素，而图像为 %3 × %4；两者的尺寸必须相同</translation>
    </message>
    <message>
        <source>the mask cannot be opened: %1</source>
        <comment>mask-unreadable</comment>
        <translation>无法打开蒙版：%1</translation>
    </message>
    <message>
        <source>the %1 data is damaged and was left out</source>
        <comment>metadata-damaged</comment>
        <translation>%1 数据已损坏，已忽略</translation>
    </message>
    <message>
        <source>%1 cannot hold this metadata, so it was dropped: %2</source>
        <comment>metadata-dropped</comment>
        <translation>%1 无法保存以下元数据，不予保留：%2</translation>
    </message>
    <message>
        <source>resolution</source>
        <comment>metadata-resolution</comment>
        <translation>分辨率</translation>
    </message>
    <message>
        <source>Colour only</source>
        <comment>mode-chroma</comment>
        <translation>仅颜色</translation>
    </message>
    <message>
        <source>What is smoothed. Colour only removes coloured speckle and keeps every detail of brightness.</source>
        <comment>mode-explanation</comment>
        <translation>选择平滑的对象。“仅颜色”会去除彩色噪点，并保留全部明暗细节。</translation>
    </message>
    <message>
        <source>Mode</source>
        <comment>mode-label</comment>
        <translation>模式</translation>
    </message>
    <message>
        <source>Brightness only</source>
        <comment>mode-luma</comment>
        <translation>仅亮度</translation>
    </message>
    <message>
        <source>the mode</source>
        <comment>mode-noun</comment>
        <translation>模式</translation>
    </message>
    <message>
        <source>All channels</source>
        <comment>mode-rgb</comment>
        <translation>所有通道</translation>
    </message>
    <message>
        <source>a buffer</source>
        <comment>noun-buffer</comment>
        <translation>缓冲区</translation>
    </message>
    <message>
        <source>the operation &quot;%1&quot; is unknown; this Satin has %2</source>
        <comment>operation-unknown</comment>
        <translation>无法识别操作“%1”；此版本的 Satin 支持 %2</translation>
    </message>
    <message>
        <source>the operation has a setting that is still auto; measure it on the picture first</source>
        <comment>operation-unmeasured</comment>
        <translation>操作中仍有设为自动的设置；请先在图像上测量</translation>
    </message>
    <message>
        <source>%1: the file exists already</source>
        <comment>output-exists</comment>
        <translation>%1：文件已存在</translation>
    </message>
    <message>
        <source>%1: the folder cannot be made: %2</source>
        <comment>output-folder</comment>
        <translation>%1：无法创建文件夹：%2</translation>
    </message>
    <message>
        <source>its folder does not exist</source>
        <comment>output-no-folder</comment>
        <translation>所在的文件夹不存在</translation>
    </message>
    <message>
        <source>%1; writing %2 could not be undone</source>
        <comment>output-partly</comment>
        <translation>%1；已写入的 %2 无法撤回</translation>
    </message>
    <message>
        <source>%1: two files would get this name; give each its own</source>
        <comment>output-twice</comment>
        <translation>%1：两个文件会使用同一个名称；请分别命名</translation>
    </message>
    <message>
        <source>%1: cannot be written: %2</source>
        <comment>output-unwritable</comment>
        <translation>%1：无法写入：%2</translation>
    </message>
    <message>
        <source>it is a PAM file that is neither grey nor RGB, which Satin does not read</source>
        <comment>pam-unsupported</comment>
        <translation>这是既非灰度也非 RGB 的 PAM 文件，Satin 无法读取</translation>
    </message>
    <message>
        <source>%1 has no setting &quot;%2&quot;</source>
        <comment>parameter-unknown</comment>
        <translation>%1没有“%2”这项设置</translation>
    </message>
    <message>
        <source>%1 must be %2, not &quot;%3&quot;</source>
        <comment>parameter-value</comment>
        <translation>%1须为 %2，不能是“%3”</translation>
    </message>
    <message>
        <source>How often the filter runs on its own result. More gives flat, painted areas.</source>
        <comment>passes-explanation</comment>
        <translation>滤镜对自身结果重复运行的次数。次数越多，色块越平整，越像绘画。</translation>
    </message>
    <message>
        <source>Passes</source>
        <comment>passes-label</comment>
        <translation>次数</translation>
    </message>
    <message>
        <source>the number of passes</source>
        <comment>passes-noun</comment>
        <translation>次数</translation>
    </message>
    <message>
        <source>PGM holds no colour, so the picture was converted to grey</source>
        <comment>pgm-converted-to-grey</comment>
        <translation>PGM 不支持彩色，图像转换为灰度</translation>
    </message>
    <message>
        <source>Photoshop&apos;s layers were left out, and the flattened picture was read</source>
        <comment>photoshop-layers-left-out</comment>
        <translation>已忽略 Photoshop 图层，读取的是拼合后的图像</translation>
    </message>
    <message>
        <source>not enough memory for %1 MB of pixels</source>
        <comment>pixels-no-memory</comment>
        <translation>内存不足，无法容纳 %1 MB 的像素</translation>
    </message>
    <message>
        <source>%1 and %2 would both become %3; rename one, or send them to different folders</source>
        <comment>plan-clash</comment>
        <translation>%1 和 %2 都会成为 %3；请重命名其中一个，或把它们输出到不同的文件夹</translation>
    </message>
    <message>
        <source>a detail layer can be written for one input only, and there are %1</source>
        <comment>plan-detail-many</comment>
        <translation>只能为单个输入写出细节层，而现在有 %1 个</translation>
    </message>
    <message>
        <source>%1: the detail layer needs a name of its own</source>
        <comment>plan-detail-name</comment>
        <translation>%1：细节层需要单独的名称</translation>
    </message>
    <message>
        <source>%1; if it is a folder, end its name with /</source>
        <comment>plan-folder-advice</comment>
        <translation>%1；如果这是文件夹，请在名称末尾加上 /</translation>
    </message>
    <message>
        <source>%1: its extension does not agree with the format &quot;%2&quot;</source>
        <comment>plan-format-disagrees</comment>
        <translation>%1：扩展名与格式“%2”不一致</translation>
    </message>
    <message>
        <source>standard input has no name to keep; give a file as the output</source>
        <comment>plan-input-nameless</comment>
        <translation>标准输入没有可沿用的名称；请指定一个文件作为输出</translation>
    </message>
    <message>
        <source>an input or the output has no name</source>
        <comment>plan-nameless</comment>
        <translation>输入或输出没有名称</translation>
    </message>
    <message>
        <source>%1: several images need a folder as the output; end its name with / to have it made</source>
        <comment>plan-needs-folder</comment>
        <translation>%1：多张图像需要以文件夹作为输出；在名称末尾加上 / 即可创建</translation>
    </message>
    <message>
        <source>the result of %1 would replace %2, which is an input too</source>
        <comment>plan-replaces-input</comment>
        <translation>%1 的结果会替换 %2，而后者也是输入</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is a built-in preset; choose another name</source>
        <comment>preset-built-in</comment>
        <translation>“%1”是内置预设；请换一个名称</translation>
    </message>
    <message>
        <source>Colour noise</source>
        <comment>preset-colour-noise</comment>
        <translation>彩色噪点</translation>
    </message>
    <message>
        <source>Removes coloured blotches and keeps all detail of brightness.</source>
        <comment>preset-colour-noise-description</comment>
        <translation>去除色斑，保留全部明暗细节。</translation>
    </message>
    <message>
        <source>JPEG artefacts</source>
        <comment>preset-jpeg</comment>
        <translation>JPEG 压缩痕迹</translation>
    </message>
    <message>
        <source>Softens blocks and the ripples around edges.</source>
        <comment>preset-jpeg-description</comment>
        <translation>柔化色块和边缘周围的波纹。</translation>
    </message>
    <message>
        <source>a preset needs a name of 1 to 60 letters</source>
        <comment>preset-name</comment>
        <translation>预设的名称需要 1 到 60 个字符</translation>
    </message>
    <message>
        <source>Noise</source>
        <comment>preset-noise</comment>
        <translation>噪点</translation>
    </message>
    <message>
        <source>Removes grain, with a threshold from the measured noise.</source>
        <comment>preset-noise-description</comment>
        <translation>去除颗粒，阈值取自测得的噪点。</translation>
    </message>
    <message>
        <source>%1: cannot be removed: %2</source>
        <comment>preset-not-removed</comment>
        <translation>%1：无法删除：%2</translation>
    </message>
    <message>
        <source>you have no preset &quot;%1&quot; of your own</source>
        <comment>preset-not-yours</comment>
        <translation>没有名为“%1”的自定义预设</translation>
    </message>
    <message>
        <source>Painted look</source>
        <comment>preset-painted</comment>
        <translation>绘画效果</translation>
    </message>
    <message>
        <source>Turns texture into flat patches of colour.</source>
        <comment>preset-painted-description</comment>
        <translation>把纹理变成平整的色块。</translation>
    </message>
    <message>
        <source>Scanned page</source>
        <comment>preset-scan</comment>
        <translation>扫描页面</translation>
    </message>
    <message>
        <source>Flattens paper grain and keeps the print sharp.</source>
        <comment>preset-scan-description</comment>
        <translation>抹平纸张纹理，保持文字清晰。</translation>
    </message>
    <message>
        <source>Skin</source>
        <comment>preset-skin</comment>
        <translation>皮肤</translation>
    </message>
    <message>
        <source>Evens out skin and leaves some of its texture.</source>
        <comment>preset-skin-description</comment>
        <translation>使皮肤均匀，并保留部分纹理。</translation>
    </message>
    <message>
        <source>there is no preset &quot;%1&quot;; use %2</source>
        <comment>preset-unknown</comment>
        <translation>没有预设“%1”；请使用 %2</translation>
    </message>
    <message>
        <source>%1 holds no colour profile, so the picture was converted to sRGB</source>
        <comment>profile-converted</comment>
        <translation>%1 不支持色彩配置文件，图像转换为 sRGB</translation>
    </message>
    <message>
        <source>%1 holds no colour profile, so the sRGB one was dropped</source>
        <comment>profile-dropped</comment>
        <translation>%1 不支持色彩配置文件，sRGB 配置文件不予保留</translation>
    </message>
    <message>
        <source>the colour profile is damaged or does not fit the pixels, and was left out</source>
        <comment>profile-left-out</comment>
        <translation>色彩配置文件已损坏或与像素不符，已忽略</translation>
    </message>
    <message>
        <source>the colour profile could not be applied, so the colours were left as stored</source>
        <comment>profile-not-applied</comment>
        <translation>无法应用色彩配置文件，颜色保持原样</translation>
    </message>
    <message>
        <source>the quality must be a whole number from 1 to 100, not &quot;%1&quot;</source>
        <comment>quality-value</comment>
        <translation>质量必须是 1 到 100 的整数，而不是“%1”</translation>
    </message>
    <message>
        <source>&quot;%1&quot; cannot be used: %2</source>
        <comment>queue-device-unusable</comment>
        <translation>“%1”无法使用：%2</translation>
    </message>
    <message>
        <source>the queue to adopt is null</source>
        <comment>queue-null</comment>
        <translation>要接管的队列是空指针</translation>
    </message>
    <message>
        <source>%1 of another context cannot be used with this queue of &quot;%2&quot;</source>
        <comment>queue-other-context</comment>
        <translation>其他上下文的%1不能用于“%2”的这个队列</translation>
    </message>
    <message>
        <source>%1 of the device &quot;%2&quot; cannot be used on the device &quot;%3&quot;</source>
        <comment>queue-other-device</comment>
        <translation>设备“%2”的%1不能用在设备“%3”上</translation>
    </message>
    <message>
        <source>How far the smoothing reaches, in pixels. Larger evens out larger blotches.</source>
        <comment>radius-explanation</comment>
        <translation>平滑所及的范围，以像素计。越大，能抹平的斑块也越大。</translation>
    </message>
    <message>
        <source>Radius</source>
        <comment>radius-label</comment>
        <translation>半径</translation>
    </message>
    <message>
        <source>the radius</source>
        <comment>radius-noun</comment>
        <translation>半径</translation>
    </message>
    <message>
        <source>a number from %1 to %2 in steps of %3</source>
        <comment>range-decimal</comment>
        <translation>%1 到 %2 之间、步长为 %3 的数</translation>
    </message>
    <message>
        <source>a whole percentage from %1 to %2</source>
        <comment>range-percent</comment>
        <translation>%1 到 %2 之间的整数百分比</translation>
    </message>
    <message>
        <source>a whole number from %1 to %2</source>
        <comment>range-whole</comment>
        <translation>%1 到 %2 之间的整数</translation>
    </message>
    <message>
        <source>there is not enough memory to read it</source>
        <comment>read-no-memory</comment>
        <translation>内存不足，无法读取</translation>
    </message>
    <message>
        <source>the key &quot;%1&quot; is given in two spellings</source>
        <comment>recipe-key-spellings</comment>
        <translation>键“%1”以两种拼写各出现了一次</translation>
    </message>
    <message>
        <source>the key &quot;%1&quot; is given twice</source>
        <comment>recipe-key-twice</comment>
        <translation>键“%1”出现了两次</translation>
    </message>
    <message>
        <source>the key %1 is unknown; the keys are %2</source>
        <comment>recipe-key-unknown</comment>
        <translation>未知的键 %1；可用的键有 %2</translation>
    </message>
    <message>
        <source>a layer must be a JSON object, not %1</source>
        <comment>recipe-layer-type</comment>
        <translation>图层必须是 JSON 对象，而不是 %1</translation>
    </message>
    <message>
        <source>a version 2 recipe needs the key &quot;layers&quot;, with a list in square brackets</source>
        <comment>recipe-layers</comment>
        <translation>版本 2 的配方需要键“layers”，其值是方括号中的列表</translation>
    </message>
    <message>
        <source>a recipe cannot name the mask %1, as its name is not UTF-8; rename it</source>
        <comment>recipe-mask-name</comment>
        <translation>蒙版 %1 的名称不是 UTF-8，配方无法引用它；请重命名</translation>
    </message>
    <message>
        <source>a recipe cannot name a mask that has not been saved</source>
        <comment>recipe-mask-unsaved</comment>
        <translation>配方无法引用尚未保存的蒙版</translation>
    </message>
    <message>
        <source>it is nested too deeply to be a recipe</source>
        <comment>recipe-nested</comment>
        <translation>嵌套太深，不是配方</translation>
    </message>
    <message>
        <source>it is not valid JSON: %1</source>
        <comment>recipe-not-json</comment>
        <translation>不是有效的 JSON：%1</translation>
    </message>
    <message>
        <source>a recipe is a JSON object, such as %1</source>
        <comment>recipe-not-object</comment>
        <translation>配方是一个 JSON 对象，例如 %1</translation>
    </message>
    <message>
        <source>&quot;%1&quot; must be a name in quotes, or null, not %2</source>
        <comment>recipe-text</comment>
        <translation>“%1”必须是带引号的名称或 null，而不是 %2</translation>
    </message>
    <message>
        <source>&quot;tones&quot; must be an object with the keys low, high and softness, not %1</source>
        <comment>recipe-tones-type</comment>
        <translation>“tones”必须是含有键 low、high 和 softness 的对象，而不是 %1</translation>
    </message>
    <message>
        <source>&quot;tones&quot; needs whole numbers from 0 to 255, with low no higher than high, not %1</source>
        <comment>recipe-tones-value</comment>
        <translation>“tones”需要 0 到 255 的整数，且 low 不大于 high，而不是 %1</translation>
    </message>
    <message>
        <source>it is too large to be a recipe</source>
        <comment>recipe-too-large</comment>
        <translation>文件太大，不是配方</translation>
    </message>
    <message>
        <source>the key &quot;version&quot; is missing; add &quot;version&quot;: %1</source>
        <comment>recipe-version-missing</comment>
        <translation>缺少键“version”；请添加 &quot;version&quot;: %1</translation>
    </message>
    <message>
        <source>it is a version %1 recipe, and this Satin reads up to version %2; update Satin</source>
        <comment>recipe-version-newer</comment>
        <translation>这是版本 %1 的配方，而此版本的 Satin 最高只能读取版本 %2；请更新 Satin</translation>
    </message>
    <message>
        <source>version 1 has no layers; write &quot;version&quot;: 2</source>
        <comment>recipe-version-one-layers</comment>
        <translation>版本 1 没有图层；请写成 &quot;version&quot;: 2</translation>
    </message>
    <message>
        <source>the version must be 1 or 2, not &quot;%1&quot;</source>
        <comment>recipe-version-wrong</comment>
        <translation>版本必须是 1 或 2，而不是“%1”</translation>
    </message>
    <message>
        <source>&quot;visible&quot; must be true or false, not %1</source>
        <comment>recipe-visible</comment>
        <translation>“visible”必须是 true 或 false，而不是 %1</translation>
    </message>
    <message>
        <source>the region %1,%2,%3,%4 is not inside the image, which is %5 x %6</source>
        <comment>region-outside</comment>
        <translation>区域 %1,%2,%3,%4 不在图像（%5 × %6）之内</translation>
    </message>
    <message>
        <source>the region must be X,Y,W,H in whole pixels, with X and Y from 0 and W and H from 1, not &quot;%1&quot;</source>
        <comment>region-value</comment>
        <translation>区域须为整数像素 X,Y,W,H（X 和 Y 从 0 起，W 和 H 从 1 起），不能是“%1”</translation>
    </message>
    <message>
        <source>Built-in engine: ready, on %1 threads</source>
        <comment>report-builtin</comment>
        <translation>内置引擎：就绪，使用 %1 个线程</translation>
    </message>
    <message>
        <source>Device: %1</source>
        <comment>report-device</comment>
        <translation>设备：%1</translation>
    </message>
    <message>
        <source>Driver: %1</source>
        <comment>report-driver</comment>
        <translation>驱动：%1</translation>
    </message>
    <message>
        <source>Driver:  %1</source>
        <comment>report-driver-version</comment>
        <translation>驱动：%1</translation>
    </message>
    <message>
        <source>Id:      %1</source>
        <comment>report-id</comment>
        <translation>标识：%1</translation>
    </message>
    <message>
        <source>Library: %1</source>
        <comment>report-library</comment>
        <translation>库文件：%1</translation>
    </message>
    <message>
        <source>Limits:  %1 compute units at %2 MHz, work-groups of %3</source>
        <comment>report-limits</comment>
        <translation>规格：%1 个计算单元，%2 MHz，工作组最大为 %3</translation>
    </message>
    <message>
        <source>loaded</source>
        <comment>report-loaded</comment>
        <translation>已载入</translation>
    </message>
    <message>
        <source>loaded, but %1</source>
        <comment>report-loaded-but</comment>
        <translation>已载入，但%1</translation>
    </message>
    <message>
        <source>OpenCL loader: %1</source>
        <comment>report-loader</comment>
        <translation>OpenCL 加载器：%1</translation>
    </message>
    <message>
        <source>Memory:  %1, %2 in one buffer, %3 local</source>
        <comment>report-memory</comment>
        <translation>内存：%1，单个缓冲区最大 %2，局部内存 %3</translation>
    </message>
    <message>
        <source>No OpenCL driver is registered.</source>
        <comment>report-no-drivers</comment>
        <translation>系统中没有注册任何 OpenCL 驱动。</translation>
    </message>
    <message>
        <source>not tried: %1</source>
        <comment>report-not-tried</comment>
        <translation>未尝试：%1</translation>
    </message>
    <message>
        <source>No OpenCL device works. Satin runs without OpenCL, on its built-in engine,
with the same results.</source>
        <comment>report-nothing-works</comment>
        <translation>没有可用的 OpenCL 设备。Satin 不使用 OpenCL，由内置引擎运行，结果完全相同。</translation>
    </message>
    <message>
        <source>Platform: %1</source>
        <comment>report-platform</comment>
        <translation>平台：%1</translation>
    </message>
    <message>
        <source>Problem: %1</source>
        <comment>report-problem</comment>
        <translation>问题：%1</translation>
    </message>
    <message>
        <source>set aside: %1</source>
        <comment>report-set-aside</comment>
        <translation>已暂停使用：%1</translation>
    </message>
    <message>
        <source>State:   %1</source>
        <comment>report-state</comment>
        <translation>状态：%1</translation>
    </message>
    <message>
        <source>Known-answer test: FAILED: %1</source>
        <comment>report-test-failed</comment>
        <translation>自检：未通过：%1</translation>
    </message>
    <message>
        <source>Known-answer test: passed</source>
        <comment>report-test-passed</comment>
        <translation>自检：通过</translation>
    </message>
    <message>
        <source>Type:    %1, by %2</source>
        <comment>report-type</comment>
        <translation>类型：%1，厂商为 %2</translation>
    </message>
    <message>
        <source>cannot be loaded: %1</source>
        <comment>report-unloadable</comment>
        <translation>无法载入：%1</translation>
    </message>
    <message>
        <source>Version: %1</source>
        <comment>report-version</comment>
        <translation>版本：%1</translation>
    </message>
    <message>
        <source>OpenCL works.</source>
        <comment>report-works</comment>
        <translation>OpenCL 可以使用。</translation>
    </message>
    <message>
        <source>running without OpenCL, on the built-in engine (%1)</source>
        <comment>running-without-opencl</comment>
        <translation>未使用 OpenCL，由内置引擎运行（%1）</translation>
    </message>
    <message>
        <source>%1-bit samples were reduced to 16 bits</source>
        <comment>samples-reduced</comment>
        <translation>位深已从 %1 位降为 16 位</translation>
    </message>
    <message>
        <source>its samples are of a kind that Satin does not read</source>
        <comment>samples-unsupported</comment>
        <translation>Satin 无法读取这种类型的像素数值</translation>
    </message>
    <message>
        <source>the system grants no shared memory for the pixels (see `ulimit -f` and `ulimit -n`)</source>
        <comment>shared-memory-denied</comment>
        <translation>系统不允许为像素分配共享内存（请检查 `ulimit -f` 和 `ulimit -n`）</translation>
    </message>
    <message>
        <source>the shared memory is smaller than its image</source>
        <comment>shared-memory-too-small</comment>
        <translation>共享内存小于图像所需的大小</translation>
    </message>
    <message>
        <source>aborted</source>
        <comment>signal-abort</comment>
        <translation>异常中止</translation>
    </message>
    <message>
        <source>bus error</source>
        <comment>signal-bus-error</comment>
        <translation>总线错误</translation>
    </message>
    <message>
        <source>illegal instruction</source>
        <comment>signal-illegal-instruction</comment>
        <translation>非法指令</translation>
    </message>
    <message>
        <source>segmentation fault</source>
        <comment>signal-segmentation-fault</comment>
        <translation>段错误</translation>
    </message>
    <message>
        <source>building a kernel</source>
        <comment>stage-build</comment>
        <translation>编译内核</translation>
    </message>
    <message>
        <source>listing its devices</source>
        <comment>stage-list</comment>
        <translation>列出设备</translation>
    </message>
    <message>
        <source>working on the image</source>
        <comment>stage-run</comment>
        <translation>处理图像</translation>
    </message>
    <message>
        <source>running the known-answer test</source>
        <comment>stage-test</comment>
        <translation>自检</translation>
    </message>
    <message>
        <source>standard output</source>
        <comment>standard-output</comment>
        <translation>标准输出</translation>
    </message>
    <message>
        <source>Surface Blur</source>
        <comment>surface-blur</comment>
        <translation>表面模糊</translation>
    </message>
    <message>
        <source>broken pipe</source>
        <comment>system-broken-pipe</comment>
        <translation>管道已断开</translation>
    </message>
    <message>
        <source>device or resource busy</source>
        <comment>system-busy</comment>
        <translation>设备或资源正忙</translation>
    </message>
    <message>
        <source>invalid cross-device link</source>
        <comment>system-cross-device</comment>
        <translation>不能跨磁盘建立链接</translation>
    </message>
    <message>
        <source>file exists</source>
        <comment>system-file-exists</comment>
        <translation>文件已存在</translation>
    </message>
    <message>
        <source>file too large</source>
        <comment>system-file-too-large</comment>
        <translation>文件过大</translation>
    </message>
    <message>
        <source>directory not empty</source>
        <comment>system-folder-not-empty</comment>
        <translation>文件夹不是空的</translation>
    </message>
    <message>
        <source>invalid argument</source>
        <comment>system-invalid-argument</comment>
        <translation>名称或参数无效</translation>
    </message>
    <message>
        <source>input/output error</source>
        <comment>system-io-error</comment>
        <translation>磁盘读写出错</translation>
    </message>
    <message>
        <source>is a directory</source>
        <comment>system-is-a-folder</comment>
        <translation>这是一个文件夹</translation>
    </message>
    <message>
        <source>too many levels of symbolic links</source>
        <comment>system-link-loop</comment>
        <translation>符号链接的层数过多</translation>
    </message>
    <message>
        <source>file name too long</source>
        <comment>system-name-too-long</comment>
        <translation>文件名过长</translation>
    </message>
    <message>
        <source>cannot allocate memory</source>
        <comment>system-no-memory</comment>
        <translation>无法分配内存</translation>
    </message>
    <message>
        <source>no space left on device</source>
        <comment>system-no-space</comment>
        <translation>磁盘空间不足</translation>
    </message>
    <message>
        <source>no such device or address</source>
        <comment>system-no-such-address</comment>
        <translation>没有这个设备或地址</translation>
    </message>
    <message>
        <source>no such device</source>
        <comment>system-no-such-device</comment>
        <translation>没有这个设备</translation>
    </message>
    <message>
        <source>no such file or directory</source>
        <comment>system-no-such-file</comment>
        <translation>没有这个文件或文件夹</translation>
    </message>
    <message>
        <source>not a directory</source>
        <comment>system-not-a-folder</comment>
        <translation>路径中有一项不是文件夹</translation>
    </message>
    <message>
        <source>exec format error</source>
        <comment>system-not-a-program</comment>
        <translation>不是可执行的程序</translation>
    </message>
    <message>
        <source>transport endpoint is not connected</source>
        <comment>system-not-connected</comment>
        <translation>连接已断开</translation>
    </message>
    <message>
        <source>operation not permitted</source>
        <comment>system-not-permitted</comment>
        <translation>不允许此操作</translation>
    </message>
    <message>
        <source>operation not supported</source>
        <comment>system-not-supported</comment>
        <translation>不支持此操作</translation>
    </message>
    <message>
        <source>permission denied</source>
        <comment>system-permission-denied</comment>
        <translation>没有权限</translation>
    </message>
    <message>
        <source>text file busy</source>
        <comment>system-program-running</comment>
        <translation>该文件是正在运行的程序</translation>
    </message>
    <message>
        <source>disk quota exceeded</source>
        <comment>system-quota</comment>
        <translation>已超出磁盘配额</translation>
    </message>
    <message>
        <source>read-only file system</source>
        <comment>system-read-only</comment>
        <translation>磁盘是只读的</translation>
    </message>
    <message>
        <source>stale file handle</source>
        <comment>system-stale-file</comment>
        <translation>网络文件句柄已失效</translation>
    </message>
    <message>
        <source>connection timed out</source>
        <comment>system-timed-out</comment>
        <translation>连接超时</translation>
    </message>
    <message>
        <source>too many open files</source>
        <comment>system-too-many-files</comment>
        <translation>打开的文件过多</translation>
    </message>
    <message>
        <source>too many open files in system</source>
        <comment>system-too-many-files-in-system</comment>
        <translation>系统中打开的文件过多</translation>
    </message>
    <message>
        <source>resource temporarily unavailable</source>
        <comment>system-try-again</comment>
        <translation>资源暂时不可用</translation>
    </message>
    <message>
        <source>an image cannot be filtered onto itself</source>
        <comment>target-is-source</comment>
        <translation>不能把滤镜的结果写回图像自身</translation>
    </message>
    <message>
        <source>the target must have the source&apos;s size and format</source>
        <comment>target-unalike</comment>
        <translation>目标的尺寸和格式必须与原图相同</translation>
    </message>
    <message>
        <source>it starts as UTF-16 text but is not; save it as UTF-8</source>
        <comment>text-bad-utf16</comment>
        <translation>文件以 UTF-16 开头，内容却不是 UTF-16；请将其保存为 UTF-8</translation>
    </message>
    <message>
        <source>How different two tones may be and still blend. Lower keeps more edges and texture.</source>
        <comment>threshold-explanation</comment>
        <translation>两个色调相差多少仍会被混合。越低保留的边缘和纹理越多。</translation>
    </message>
    <message>
        <source>Threshold</source>
        <comment>threshold-label</comment>
        <translation>阈值</translation>
    </message>
    <message>
        <source>the threshold</source>
        <comment>threshold-noun</comment>
        <translation>阈值</translation>
    </message>
    <message>
        <source>its %1-bit samples are of a kind that Satin does not read</source>
        <comment>tiff-samples-unsupported</comment>
        <translation>Satin 无法读取这种 %1 位的像素数值</translation>
    </message>
    <message>
        <source>the tonal range must be LOW,HIGH or LOW,HIGH,SOFTNESS from 0 to 255, low first, not &quot;%1&quot;</source>
        <comment>tones-value</comment>
        <translation>色调范围须为“下限,上限”或“下限,上限,柔和度”，取值 0 到 255，且下限在前，不能是“%1”</translation>
    </message>
    <message>
        <source>libvips could not start</source>
        <comment>vips-cannot-start</comment>
        <translation>libvips 无法启动</translation>
    </message>
    <message>
        <source>it is too large for WebP, or memory ran out (libwebp&apos;s error %1)</source>
        <comment>webp-failed</comment>
        <translation>图像对 WebP 来说过大，或内存不足（libwebp 错误 %1）</translation>
    </message>
    <message>
        <source>libwebp could not add the metadata</source>
        <comment>webp-metadata-failed</comment>
        <translation>libwebp 无法添加元数据</translation>
    </message>
    <message>
        <source>libwebp is not the version that Satin was built for</source>
        <comment>webp-wrong-version</comment>
        <translation>libwebp 的版本与编译 Satin 时所用的不一致</translation>
    </message>
    <message>
        <source>the weights must not be negative</source>
        <comment>weights-negative</comment>
        <translation>权重不能为负数</translation>
    </message>
    <message>
        <source>the weights must be finite numbers</source>
        <comment>weights-not-finite</comment>
        <translation>权重必须是有限的数</translation>
    </message>
    <message>
        <source>the weights must not be negative, and must sum to 10000</source>
        <comment>weights-sum</comment>
        <translation>权重不能为负数，且总和必须为 10000</translation>
    </message>
    <message>
        <source>the weights must be rec709, rec601 or three numbers X,Y,Z, not &quot;%1&quot;</source>
        <comment>weights-value</comment>
        <translation>权重须为 rec709、rec601 或三个数字 X,Y,Z，不能是“%1”</translation>
    </message>
    <message>
        <source>the weights must not all be zero</source>
        <comment>weights-zero</comment>
        <translation>权重不能全为零</translation>
    </message>
    <message>
        <source>could not start %1: %2</source>
        <comment>worker-cannot-start</comment>
        <translation>无法启动 %1：%2</translation>
    </message>
    <message>
        <source>%1 did not start</source>
        <comment>worker-did-not-start</comment>
        <translation>%1 未能启动</translation>
    </message>
    <message>
        <source>the worker failed: %1</source>
        <comment>worker-failed</comment>
        <translation>工作进程出错：%1</translation>
    </message>
    <message>
        <source>a forked process cannot use its parent&apos;s worker</source>
        <comment>worker-inherited</comment>
        <translation>派生的子进程不能使用父进程的工作进程</translation>
    </message>
    <message>
        <source>a message between Satin and its worker is damaged</source>
        <comment>worker-message-damaged</comment>
        <translation>Satin 与工作进程之间的消息已损坏</translation>
    </message>
    <message>
        <source>the worker ran out of memory</source>
        <comment>worker-no-memory</comment>
        <translation>工作进程内存不足</translation>
    </message>
    <message>
        <source>could not make a socket for the worker: %1</source>
        <comment>worker-no-socket</comment>
        <translation>无法为工作进程创建套接字：%1</translation>
    </message>
    <message>
        <source>%1 is of another release of Satin</source>
        <comment>worker-other-release</comment>
        <translation>%1 属于另一个版本的 Satin</translation>
    </message>
    <message>
        <source>%1: there is not enough memory to write it</source>
        <comment>write-memory</comment>
        <translation>%1：内存不足，无法写入</translation>
    </message>
    <message>
        <source>%1: %2 holds at most %3 pixels a side, and the picture is %4 x %5; use PNG or TIFF</source>
        <comment>write-too-large</comment>
        <translation>%1：%2 每边最多容纳 %3 像素，而图像为 %4 × %5；请使用 PNG 或 TIFF</translation>
    </message>
    <message>
        <source>the XMP data is damaged</source>
        <comment>xmp-damaged</comment>
        <translation>XMP 数据已损坏</translation>
    </message>
    <message>
        <source>the target must have the format and the size of what is filtered</source>
        <comment>device-target-unalike</comment>
        <translation>目标的格式和尺寸必须与被处理的区域相同</translation>
    </message>
    <message>
        <source>it returned wrong counts in the known-answer test</source>
        <comment>known-answer-counts</comment>
        <translation>它在自检中算出了错误的计数</translation>
    </message>
    <message>
        <source>it returned wrong pixels in the known-answer test</source>
        <comment>known-answer-pixels</comment>
        <translation>它在自检中算出了错误的像素</translation>
    </message>
    <message>
        <source>there is no kernel file %1</source>
        <comment>kernel-file-missing</comment>
        <translation>没有内核文件 %1</translation>
    </message>
    <message>
        <source>Satin only reads %1</source>
        <comment>format-read-only</comment>
        <translation>Satin 只能读取 %1，不能写入</translation>
    </message>
    <message>
        <source>How much coloured speckle to remove. Too much drains small coloured things.</source>
        <comment>colour-explanation</comment>
        <translation>去除多少彩色斑点。过高会使细小的彩色物体褪色。</translation>
    </message>
    <message>
        <source>Colour</source>
        <comment>colour-label</comment>
        <translation>颜色</translation>
    </message>
    <message>
        <source>the colour strength</source>
        <comment>colour-noun</comment>
        <translation>颜色强度</translation>
    </message>
    <message>
        <source>Denoise</source>
        <comment>denoise</comment>
        <translation>降噪</translation>
    </message>
    <message>
        <source>Higher keeps more faint texture, and some grain with it. Flat areas stay smooth.</source>
        <comment>detail-explanation</comment>
        <translation>越高，保留的细微纹理越多，也会留下一些颗粒。平坦区域仍保持平滑。</translation>
    </message>
    <message>
        <source>Detail</source>
        <comment>detail-label</comment>
        <translation>细节</translation>
    </message>
    <message>
        <source>the detail kept</source>
        <comment>detail-noun</comment>
        <translation>保留的细节</translation>
    </message>
    <message>
        <source>the area to measure noise in is not inside the image, which is %1 x %2</source>
        <comment>flat-area-outside</comment>
        <translation>测量噪点的区域不在图像之内，图像为 %1 x %2</translation>
    </message>
    <message>
        <source>the area to measure noise in must be at least %1 x %1 pixels, not %2 x %3</source>
        <comment>flat-area-small</comment>
        <translation>测量噪点的区域至少须为 %1 x %1 像素，而不是 %2 x %3</translation>
    </message>
    <message>
        <source>Long exposures leave single bright pixels. Stars are spared, because their light spreads to the pixels around them.</source>
        <comment>hot-pixels-explanation</comment>
        <translation>长时间曝光会留下孤立的亮点。星点的光会扩散到周围像素，因此不受影响。</translation>
    </message>
    <message>
        <source>Keep</source>
        <comment>hot-pixels-keep</comment>
        <translation>保留</translation>
    </message>
    <message>
        <source>Hot pixels</source>
        <comment>hot-pixels-label</comment>
        <translation>热像素</translation>
    </message>
    <message>
        <source>the choice for hot pixels</source>
        <comment>hot-pixels-noun</comment>
        <translation>热像素选项</translation>
    </message>
    <message>
        <source>Remove</source>
        <comment>hot-pixels-remove</comment>
        <translation>去除</translation>
    </message>
    <message>
        <source>How much of a JPEG&apos;s blocks and ringing to remove. At 100% it follows the quality that the file was saved at. Other files are not affected.</source>
        <comment>jpeg-explanation</comment>
        <translation>去除多少 JPEG 的色块和振铃。100% 时依照文件保存时的质量而定。其他文件不受影响。</translation>
    </message>
    <message>
        <source>JPEG</source>
        <comment>jpeg-label</comment>
        <translation>JPEG</translation>
    </message>
    <message>
        <source>the JPEG strength</source>
        <comment>jpeg-noun</comment>
        <translation>JPEG 强度</translation>
    </message>
    <message>
        <source>How much grain to remove. At 100% it is the noise that was measured in this picture.</source>
        <comment>luminance-explanation</comment>
        <translation>去除多少颗粒。100% 即在这张图片中测得的噪点。</translation>
    </message>
    <message>
        <source>Luminance</source>
        <comment>luminance-label</comment>
        <translation>亮度</translation>
    </message>
    <message>
        <source>the luminance strength</source>
        <comment>luminance-noun</comment>
        <translation>亮度强度</translation>
    </message>
    <message>
        <source>the precision must be 16, or file for each picture&apos;s own depth, not &quot;%1&quot;</source>
        <comment>precision-value</comment>
        <translation>精度须为 16，或 file（各图片自身的位深），而不是“%1”</translation>
    </message>
    <message>
        <source>Remove banding</source>
        <comment>preset-deband</comment>
        <translation>去除色带</translation>
    </message>
    <message>
        <source>Turns the steps in a sky back into a smooth gradient.</source>
        <comment>preset-deband-description</comment>
        <translation>把天空中的色阶断层还原为平滑的渐变。</translation>
    </message>
    <message>
        <source>Repair JPEG</source>
        <comment>preset-dejpeg</comment>
        <translation>修复 JPEG</translation>
    </message>
    <message>
        <source>Removes blocks and ringing, by the quality that the file was saved at.</source>
        <comment>preset-dejpeg-description</comment>
        <translation>依照文件保存时的质量去除色块和振铃。</translation>
    </message>
    <message>
        <source>Denoise</source>
        <comment>preset-denoise</comment>
        <translation>降噪</translation>
    </message>
    <message>
        <source>Removes the noise that it measures in each picture.</source>
        <comment>preset-denoise-description</comment>
        <translation>测量每张图片的噪点并将其去除。</translation>
    </message>
    <message>
        <source>the file&apos;s dates could not be kept: %1</source>
        <comment>dates-not-kept</comment>
        <translation>无法保留文件的日期：%1</translation>
    </message>
    <message>
        <source>a detail layer cannot restore a result that is resized or converted to sRGB</source>
        <comment>detail-of-changed-result</comment>
        <translation>结果经过缩放或转换为 sRGB 后，细节层无法将其还原</translation>
    </message>
    <message>
        <source>it was changed, cut short or taken away while it was being read</source>
        <comment>file-changed</comment>
        <translation>读取过程中它被修改、截断或移走了</translation>
    </message>
    <message>
        <source>the longer side must be a whole number of pixels, such as 2048, not &quot;%1&quot;</source>
        <comment>longer-side-value</comment>
        <translation>长边必须是整数像素，例如 2048，而不是“%1”</translation>
    </message>
    <message>
        <source>there is not enough memory: at %1 x %2 pixels this needs about %3 MB, and %4 MB are available</source>
        <comment>memory-too-little</comment>
        <translation>内存不足：%1 x %2 像素约需 %3 MB，而可用的只有 %4 MB</translation>
    </message>
    <message>
        <source>leave %1 off the name: the format decides the extension</source>
        <comment>plan-name-extension</comment>
        <translation>名称中请去掉 %1：扩展名由格式决定</translation>
    </message>
    <message>
        <source>%1: a name pattern needs a folder as the output; end its name with / to have it made</source>
        <comment>plan-name-needs-folder</comment>
        <translation>%1：使用名称模式时输出必须是文件夹；在名称末尾加上 / 即可创建</translation>
    </message>
    <message>
        <source>a name may hold {name} and {number}, but no other braces and no /, so &quot;%1&quot; will not do</source>
        <comment>plan-name-pattern</comment>
        <translation>名称可以包含 {name} 和 {number}，但不能有其他花括号或 /，因此“%1”不可用</translation>
    </message>
    <message>
        <source>&quot;picture&quot; needs a width and a height in pixels</source>
        <comment>recipe-picture</comment>
        <translation>&quot;picture&quot; 需要以像素计的宽度和高度</translation>
    </message>
    <message>
        <source>the mask is damaged</source>
        <comment>sidecar-mask-damaged</comment>
        <translation>蒙版已损坏</translation>
    </message>
    <message>
        <source>it was made for %1 x %2 pixels, and the picture now has %3 x %4</source>
        <comment>sidecar-other-size</comment>
        <translation>它是为 %1 x %2 像素制作的，而图片现在是 %3 x %4</translation>
    </message>
    <message>
        <source>this kind of file is too large to decode for a thumbnail</source>
        <comment>thumbnail-too-costly</comment>
        <translation>此类文件太大，无法解码生成缩略图</translation>
    </message>
    <message>
        <source>every result would be named &quot;%1&quot;; add {name} or {number}</source>
        <comment>plan-name-fixed</comment>
        <translation>所有结果都会被命名为“%1”；请加上 {name} 或 {number}</translation>
    </message>
    <message>
        <source>How much fine detail stays. At 100%, blotches go and pores are left as they were.</source>
        <comment>texture-explanation</comment>
        <translation>保留多少细微细节。100% 时，色斑消失，毛孔保持原样。</translation>
    </message>
    <message>
        <source>Texture</source>
        <comment>texture-label</comment>
        <translation>纹理</translation>
    </message>
    <message>
        <source>the texture</source>
        <comment>texture-noun</comment>
        <translation>纹理</translation>
    </message>
    <message>
        <source>The size of the detail that Texture keeps. Larger keeps fine lines too.</source>
        <comment>texture-size-explanation</comment>
        <translation>“纹理”所保留细节的大小。调大后细纹也会保留。</translation>
    </message>
    <message>
        <source>Texture size</source>
        <comment>texture-size-label</comment>
        <translation>纹理大小</translation>
    </message>
    <message>
        <source>the texture size</source>
        <comment>texture-size-noun</comment>
        <translation>纹理大小</translation>
    </message>
    <message>
        <source>this Satin was built without its face models; build it again where npm can fetch them</source>
        <comment>face-models-missing</comment>
        <translation>此 Satin 构建时未包含人脸模型；请在 npm 能获取模型的环境中重新构建</translation>
    </message>
    <message>
        <source>the layers have different masks, so there is no one mask to save</source>
        <comment>masks-differ</comment>
        <translation>各图层的蒙版不同，因此没有单一的蒙版可保存</translation>
    </message>
    <message>
        <source>no face was found, so no skin was changed</source>
        <comment>no-face</comment>
        <translation>未找到人脸，因此未改动任何皮肤</translation>
    </message>
    <message>
        <source>a mask can be saved for one input only, and there are %1</source>
        <comment>plan-mask-many</comment>
        <translation>只能为一个输入保存蒙版，而现在有 %1 个</translation>
    </message>
    <message>
        <source>%1: the mask needs a name of its own</source>
        <comment>plan-mask-name</comment>
        <translation>%1：蒙版需要单独的文件名</translation>
    </message>
    <message>
        <source>Portrait</source>
        <comment>preset-portrait</comment>
        <translation>人像</translation>
    </message>
    <message>
        <source>Finds the skin, evens out blotches and redness, and keeps the pores.</source>
        <comment>preset-portrait-description</comment>
        <translation>找到皮肤，匀化色斑与泛红，并保留毛孔。</translation>
    </message>
    <message>
        <source>&quot;face&quot; needs a size and a contrast above zero, not %1</source>
        <comment>recipe-face</comment>
        <translation>“face”需要大于零的 size 和 contrast，而不是 %1</translation>
    </message>
    <message>
        <source>the selection must be skin or none, not &quot;%1&quot;</source>
        <comment>selection-value</comment>
        <translation>选区必须是 skin 或 none，而不是“%1”</translation>
    </message>
    <message>
        <source>the layer selects skin, but has not been given its mask</source>
        <comment>skin-not-found-yet</comment>
        <translation>该图层选择皮肤，但尚未获得蒙版</translation>
    </message>
    <message>
        <source>An AMD GPU is present, but no OpenCL runtime offers it. Install the package mesa-opencl-icd, of Mesa 23.1 or later, or AMD&apos;s ROCm OpenCL runtime.</source>
        <comment>advice-amd</comment>
        <translation>检测到 AMD GPU，但没有 OpenCL 运行时提供它。请安装 Mesa 23.1 或更高版本的软件包 mesa-opencl-icd，或 AMD 的 ROCm OpenCL 运行时。</translation>
    </message>
    <message>
        <source>An AMD GPU is present, but no OpenCL runtime offers it. Debian 12&apos;s own Mesa is too old: add bookworm-backports to APT&apos;s sources, and install mesa-opencl-icd from there.</source>
        <comment>advice-amd-backports</comment>
        <translation>检测到 AMD GPU，但没有 OpenCL 运行时提供它。Debian 12 自带的 Mesa 太旧：请把 bookworm-backports 加入 APT 源，并从那里安装 mesa-opencl-icd。</translation>
    </message>
    <message>
        <source>An AMD GPU is present, but no OpenCL runtime offers it. Install the package mesa-opencl-icd or rocm-opencl-icd.</source>
        <comment>advice-amd-debian</comment>
        <translation>检测到 AMD GPU，但没有 OpenCL 运行时提供它。请安装软件包 mesa-opencl-icd 或 rocm-opencl-icd。</translation>
    </message>
    <message>
        <source>The cache %1, which POCL_CACHE_DIR names, is damaged. Delete it.</source>
        <comment>advice-cache-damaged</comment>
        <translation>POCL_CACHE_DIR 指定的缓存 %1 已损坏。请删除它。</translation>
    </message>
    <message>
        <source>The cache %1 was damaged, and has been rebuilt.</source>
        <comment>advice-cache-rebuilt</comment>
        <translation>缓存 %1 曾损坏，现已重建。</translation>
    </message>
    <message>
        <source>The cache %1 cannot be written: %2. Kernels have to be compiled again at every start. Free some space or make it writable, or name another place in XDG_CACHE_HOME.</source>
        <comment>advice-cache-unwritable</comment>
        <translation>无法写入缓存 %1：%2。每次启动都必须重新编译内核。请腾出空间或使其可写，或用 XDG_CACHE_HOME 指定其他位置。</translation>
    </message>
    <message>
        <source>An Intel GPU is present, but no OpenCL runtime offers it. Install the package %1.</source>
        <comment>advice-intel</comment>
        <translation>检测到 Intel GPU，但没有 OpenCL 运行时提供它。请安装软件包 %1。</translation>
    </message>
    <message>
        <source>An NVIDIA GPU is present, but no OpenCL runtime offers it. Install NVIDIA&apos;s driver and the package nvidia-opencl-icd (in non-free; on Ubuntu, libnvidia-compute). If libnvidia-opencl.so.1 is there already, as in many containers, name it in OCL_ICD_FILENAMES.</source>
        <comment>advice-nvidia</comment>
        <translation>检测到 NVIDIA GPU，但没有 OpenCL 运行时提供它。请安装 NVIDIA 的驱动和软件包 nvidia-opencl-icd（位于 non-free；在 Ubuntu 上是 libnvidia-compute）。如果 libnvidia-opencl.so.1 已经存在（许多容器中如此），请在 OCL_ICD_FILENAMES 中指定它。</translation>
    </message>
    <message>
        <source>it returned wrong pixels</source>
        <comment>benchmark-wrong-pixels</comment>
        <translation>它算出了错误的像素</translation>
    </message>
    <message>
        <source>the device &quot;%1&quot; cannot run these settings: %2</source>
        <comment>device-lacks-kernels</comment>
        <translation>设备“%1”无法运行这些设置：%2</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <comment>failed-kernel</comment>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>it needs libheif 1.18 or later, as pictures from iOS 18 do, and this system has %1; on Debian 12, install libheif1 from bookworm-backports</source>
        <comment>heif-too-old</comment>
        <translation>它需要 libheif 1.18 或更高版本（iOS 18 的图片即是如此），而本系统的版本是 %1；在 Debian 12 上，请从 bookworm-backports 安装 libheif1</translation>
    </message>
    <message>
        <source>its kernels for these settings have failed</source>
        <comment>kernels-failed-before</comment>
        <translation>它用于这些设置的内核曾出错</translation>
    </message>
    <message>
        <source>Set aside: %1</source>
        <comment>report-kernel-set-aside</comment>
        <translation>已停用：%1</translation>
    </message>
    <message>
        <source>%1; &quot;%2&quot; takes them</source>
        <comment>settings-go-elsewhere</comment>
        <translation>%1；改由“%2”处理</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <comment>and-more-files</comment>
        <translation>%1 及另外 %2 个</translation>
    </message>
    <message>
        <source>the border</source>
        <comment>border-noun</comment>
        <translation>边界</translation>
    </message>
    <message>
        <source>what comes with the picture was left out: a gain map, a depth map, thermal data, another view or a video</source>
        <comment>companions-left-out</comment>
        <translation>随图片附带的内容未读取：增益图、深度图、热成像数据、其他视角或视频</translation>
    </message>
    <message>
        <source>what follows page %1 is missing</source>
        <comment>damage-page-missing</comment>
        <translation>第 %1 页之后的内容缺失</translation>
    </message>
    <message>
        <source>its values fill little of their range, so a threshold smooths far more than usual; lower it, or give the command line --range %1,%2</source>
        <comment>data-dark</comment>
        <translation>其数值只占范围的一小部分，阈值的平滑效果会远强于平常；请调低阈值，或在命令行使用 --range %1,%2</translation>
    </message>
    <message>
        <source>Makes a camera&apos;s raw file brighter or darker, in stops, before any layer.</source>
        <comment>exposure-explanation</comment>
        <translation>在应用任何图层之前，以挡为单位调亮或调暗相机 RAW 文件。</translation>
    </message>
    <message>
        <source>Exposure</source>
        <comment>exposure-label</comment>
        <translation>曝光</translation>
    </message>
    <message>
        <source>it is no raw file, so the exposure was not changed</source>
        <comment>exposure-not-raw</comment>
        <translation>它不是 RAW 文件，曝光未改变</translation>
    </message>
    <message>
        <source>the exposure</source>
        <comment>exposure-noun</comment>
        <translation>曝光</translation>
    </message>
    <message>
        <source>channels beyond colour and alpha, such as a saved selection, are not filtered</source>
        <comment>extra-channels-unfiltered</comment>
        <translation>颜色和透明度之外的通道（如存储的选区）不会被滤波</translation>
    </message>
    <message>
        <source>it is compressed with gzip; unpack it first</source>
        <comment>file-gzip</comment>
        <translation>它经 gzip 压缩；请先解压</translation>
    </message>
    <message>
        <source>it is not an image that Satin reads (PNG, JPEG, TIFF, WebP, AVIF, HEIC, JPEG XL, BMP, GIF, PNM, FITS or camera raw)</source>
        <comment>file-not-image</comment>
        <translation>它不是 Satin 能读取的图像（PNG、JPEG、TIFF、WebP、AVIF、HEIC、JPEG XL、BMP、GIF、PNM、FITS 或相机 RAW）</translation>
    </message>
    <message>
        <source>the header&apos;s coordinates no longer fit, and were left out</source>
        <comment>fits-coordinates-left-out</comment>
        <translation>文件头中的坐标已不再适用，未写入</translation>
    </message>
    <message>
        <source>only the first of its %1 images is filtered</source>
        <comment>fits-first-image</comment>
        <translation>其 %1 幅图像中只有第一幅被滤波</translation>
    </message>
    <message>
        <source>it is a colour camera&apos;s mosaic, whose colours a filter mixes; debayer it first</source>
        <comment>fits-mosaic</comment>
        <translation>它是彩色相机的马赛克数据，滤波会混淆其颜色；请先去马赛克</translation>
    </message>
    <message>
        <source>it is a FITS file with no image, only tables or a spectrum</source>
        <comment>fits-no-image</comment>
        <translation>这个 FITS 文件没有图像，只有表格或光谱</translation>
    </message>
    <message>
        <source>the pages are not all alike, as FITS needs; use TIFF</source>
        <comment>fits-pages-differ</comment>
        <translation>各页不完全一致，而 FITS 要求一致；请使用 TIFF</translation>
    </message>
    <message>
        <source>FITS holds no colour profile, so it was dropped</source>
        <comment>fits-profile-dropped</comment>
        <translation>FITS 不能保存色彩配置文件，已将其丢弃</translation>
    </message>
    <message>
        <source>the original has one bit a pixel, so greys became black or white</source>
        <comment>greys-rounded</comment>
        <translation>原图每像素 1 位，灰色已变为黑色或白色</translation>
    </message>
    <message>
        <source>%1 is not made for HDR, so the picture will look tone-mapped; use PNG, AVIF or JPEG XL</source>
        <comment>hdr-not-held</comment>
        <translation>%1 不适用于 HDR，图片将以色调映射后的效果显示；请使用 PNG、AVIF 或 JPEG XL</translation>
    </message>
    <message>
        <source>the original is lossless, but at quality %1 the result is not</source>
        <comment>lossless-made-lossy</comment>
        <translation>原图是无损的，但质量为 %1 的结果不是</translation>
    </message>
    <message>
        <source>the FITS header and any other units</source>
        <comment>metadata-fits</comment>
        <translation>FITS 文件头及其他单元</translation>
    </message>
    <message>
        <source>Photoshop&apos;s paths</source>
        <comment>metadata-paths</comment>
        <translation>Photoshop 路径</translation>
    </message>
    <message>
        <source>text</source>
        <comment>metadata-texts</comment>
        <translation>文本</translation>
    </message>
    <message>
        <source>the tags of ImageJ, OME or GDAL</source>
        <comment>metadata-tiff</comment>
        <translation>ImageJ、OME 或 GDAL 的标签</translation>
    </message>
    <message>
        <source>the OME description no longer fits, and was left out</source>
        <comment>ome-left-out</comment>
        <translation>OME 描述已不再适用，未写入</translation>
    </message>
    <message>
        <source>only page %1 of %2 was written; TIFF and FITS hold them all, without a detail layer</source>
        <comment>one-page-written</comment>
        <translation>只写入了 %2 页中的第 %1 页；不带细节图层时，TIFF 和 FITS 可保存全部页面</translation>
    </message>
    <message>
        <source>its description promises %1 pages, but it holds %2</source>
        <comment>pages-fewer</comment>
        <translation>其描述称有 %1 页，实际只有 %2 页</translation>
    </message>
    <message>
        <source>passed over %1 in a camera&apos;s raw format, which --raw takes: %2</source>
        <comment>passed-over-raw</comment>
        <translation>跳过了 %1 个相机 RAW 文件（可用 --raw 处理）：%2</translation>
    </message>
    <message>
        <source>passed over %1 in a format that Satin does not read: %2</source>
        <comment>passed-over-unreadable</comment>
        <translation>跳过了 %1 个 Satin 无法读取其格式的文件：%2</translation>
    </message>
    <message>
        <source>the original has no quality that %1 could take over, so it got %2</source>
        <comment>quality-unknown</comment>
        <translation>原图没有可供 %1 沿用的质量，已使用 %2</translation>
    </message>
    <message>
        <source>going by its values, %1 counts as black and %2 as white; the command line&apos;s --range sets others</source>
        <comment>range-measured</comment>
        <translation>根据其数值，%1 视为黑色，%2 视为白色；可用命令行的 --range 另行设定</translation>
    </message>
    <message>
        <source>the range must be LOW,HIGH with LOW below HIGH, such as 0,4095, not &quot;%1&quot;</source>
        <comment>range-value</comment>
        <translation>范围必须写作“低,高”且低小于高，如 0,4095，不能是“%1”</translation>
    </message>
    <message>
        <source>LibRaw %1 does not know the %2 %3</source>
        <comment>raw-camera-unknown</comment>
        <translation>LibRaw %1 不认识 %2 %3</translation>
    </message>
    <message>
        <source>%1, so the colours will be wrong; convert the file to DNG</source>
        <comment>raw-colours-unknown</comment>
        <translation>%1，颜色将不正确；请将文件转换为 DNG</translation>
    </message>
    <message>
        <source>%1, or cannot decode this kind of its files</source>
        <comment>raw-not-decoded</comment>
        <translation>%1，或无法解码它的这类文件</translation>
    </message>
    <message>
        <source>it is a raw file too large for LibRaw</source>
        <comment>raw-too-large</comment>
        <translation>这个 RAW 文件对 LibRaw 来说太大</translation>
    </message>
    <message>
        <source>it is a raw file from a camera that LibRaw %1 does not know, or it is cut short; convert it to DNG, or update LibRaw</source>
        <comment>raw-unknown</comment>
        <translation>这是 LibRaw %1 不认识的相机的 RAW 文件，或文件不完整；请将其转换为 DNG，或更新 LibRaw</translation>
    </message>
    <message>
        <source>%1% of the samples lie outside %2 to %3, and are not filtered</source>
        <comment>samples-outside</comment>
        <translation>%1% 的数值超出 %2 到 %3 的范围，不会被滤波</translation>
    </message>
    <message>
        <source>a text chunk is damaged or too large, and was left out</source>
        <comment>text-left-out</comment>
        <translation>一个文本块已损坏或过大，未读取</translation>
    </message>
    <message>
        <source>compression %1</source>
        <comment>tiff-compression</comment>
        <translation>压缩方式 %1</translation>
    </message>
    <message>
        <source>%1 samples of %2 bits in colour model %3</source>
        <comment>tiff-layout</comment>
        <translation>颜色模型 %3 下的 %1 个 %2 位通道</translation>
    </message>
    <message>
        <source>a transparency mask in a page of its own was left out</source>
        <comment>tiff-mask-left-out</comment>
        <translation>单独成页的透明蒙版未读取</translation>
    </message>
    <message>
        <source>it is a TIFF with %1, which Satin does not read</source>
        <comment>tiff-unsupported</comment>
        <translation>这个 TIFF 使用%1，Satin 无法读取</translation>
    </message>
    <message>
        <source>under 1</source>
        <comment>under-one</comment>
        <translation>不到 1</translation>
    </message>
    <message>
        <source>the values %1 to %2 became black to white, and any beyond were clipped</source>
        <comment>values-became-levels</comment>
        <translation>数值 %1 到 %2 已映射为从黑到白，超出部分被截断</translation>
    </message>
    <message>
        <source>its XMP sidecar is damaged and was left out</source>
        <comment>xmp-sidecar-damaged</comment>
        <translation>其 XMP 附属文件已损坏，未读取</translation>
    </message>
    <message>
        <source>it is a tile-compressed FITS file; unpack it with funpack first</source>
        <comment>fits-compressed</comment>
        <translation>这是分块压缩的 FITS 文件；请先用 funpack 解压</translation>
    </message>
    <message>
        <source>a chain needs at least one effect</source>
        <comment>chain-empty</comment>
        <translation>效果链至少需要一个效果</translation>
    </message>
    <message>
        <source>their transparency differs, and only their colours are compared</source>
        <comment>compare-alpha</comment>
        <translation>两者的透明度不同，只比较了颜色</translation>
    </message>
    <message>
        <source>there is nothing to compare: every pixel is transparent in one picture or the other</source>
        <comment>compare-nothing</comment>
        <translation>没有可比较的内容：每个像素都在其中一张图片里是透明的</translation>
    </message>
    <message>
        <source>their colour profiles differ, and the numbers are compared as stored</source>
        <comment>compare-profiles</comment>
        <translation>两者的色彩配置文件不同，按存储的数值比较</translation>
    </message>
    <message>
        <source>pictures of different sizes cannot be compared: the first is %1 x %2, and the second %3 x %4</source>
        <comment>compare-sizes</comment>
        <translation>无法比较尺寸不同的图片：第一张是 %1 x %2，第二张是 %3 x %4</translation>
    </message>
    <message>
        <source>&quot;marks&quot; must be a list of up to %1 objects, each with a name and a region</source>
        <comment>recipe-marks</comment>
        <translation>“marks”必须是最多 %1 个对象的列表，每个对象都有名称和区域</translation>
    </message>
    <message>
        <source>a waveform&apos;s columns must be 1 to %1 pixels wide</source>
        <comment>waveform-column-width</comment>
        <translation>波形图的列宽必须是 1 到 %1 像素</translation>
    </message>
    <message>
        <source>a waveform&apos;s first column must reach into the image</source>
        <comment>waveform-overhang</comment>
        <translation>波形图的第一列必须伸入图像</translation>
    </message>
</context>
</TS>
